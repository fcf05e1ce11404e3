package dev.lazaret.text;

import com.ibm.icu.text.SpoofChecker;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Folds text, so that words compare equal whatever their case, accents or width.
 *
 * <p>There are two foldings, because their callers need opposite things. {@link #fold} maps each
 * character to exactly one, so offsets hold in the original, and it reads every look-alike as a
 * Latin letter. {@link #canonical} may drop or expand a character, so a disguised word comes out
 * whole, and it keeps other alphabets, in which the injection rules have terms. Stored digests
 * depend on the first and the detector's weights on the second, so neither may change.
 */
public final class Folding {
  /** Cyrillic and Greek letters that are drawn like the Latin ones below them. */
  private static final String LOOK_ALIKES = "авеікмнорстхуѕјαβεικνορτ°ßøłıœ";

  private static final String LATIN = "abeikmhopctxysjabeikvoptosolio";

  /** The caches fill as characters are met. A race between threads only repeats the work. */
  private static final char[] FOLDED = new char[Character.MAX_VALUE + 1];

  private static final @Nullable String[] CANONICAL = new String[Character.MAX_VALUE + 1];
  private static final Map<Character, Character> LATIN_TWINS = new ConcurrentHashMap<>();

  private Folding() {}

  /** ICU's tables take a while to load, and most texts never need them. */
  private static final class Confusables {
    static final SpoofChecker CHECKER = new SpoofChecker.Builder().build();
  }

  /** The text in lower case, without accents, and with plain digits, spaces and dashes. */
  public static String fold(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = folded(characters[i]);
    }
    return new String(characters);
  }

  /** A view that applies {@link #fold} to each character as it is read, without a copy. */
  public static CharSequence view(CharSequence text) {
    return new CharSequence() {
      @Override
      public int length() {
        return text.length();
      }

      @Override
      public char charAt(int index) {
        return folded(text.charAt(index));
      }

      @Override
      public String subSequence(int start, int end) {
        return fold(text.subSequence(start, end).toString());
      }

      @Override
      public String toString() {
        return subSequence(0, length());
      }
    };
  }

  private static char folded(char original) {
    if (FOLDED[original] == 0) {
      FOLDED[original] = fold(original);
    }
    return FOLDED[original];
  }

  private static char fold(char original) {
    if (Character.isSpaceChar(original)) {
      return ' ';
    }
    if (Character.getType(original) == Character.DASH_PUNCTUATION || original == '−') {
      return '-';
    }
    if (original == '’' || original == '´') {
      return '\'';
    }
    if (Character.isDigit(original)) {
      return (char) ('0' + Character.digit(original, 10));
    }
    if (original >= '！' && original <= '～') {
      return Character.toLowerCase((char) (original - '！' + '!'));
    }
    char base = original;
    if (original > 0x7f && Character.isLetter(original)) {
      base = Normalizer.normalize(String.valueOf(original), Normalizer.Form.NFKD).charAt(0);
    }
    base = Character.toLowerCase(base);
    int lookAlike = LOOK_ALIKES.indexOf(base);
    return lookAlike < 0 ? base : LATIN.charAt(lookAlike);
  }

  /** The folded letters and digits alone. */
  public static String compact(String text) {
    var kept = new StringBuilder(text.length());
    for (char c : fold(text).toCharArray()) {
      if (Character.isLetterOrDigit(c)) {
        kept.append(c);
      }
    }
    return kept.toString();
  }

  /** The character without case, accent, width or decoration. It is empty for a mere mark. */
  public static String canonical(int point) {
    if (point > Character.MAX_VALUE) {
      return compute(point);
    }
    String folded = CANONICAL[point];
    if (folded == null) {
      folded = compute(point);
      CANONICAL[point] = folded;
    }
    return folded;
  }

  /** Applies {@link #canonical} to letters outside ASCII only, so a pattern keeps its syntax. */
  public static String canonicalLetters(String text) {
    var folded = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              boolean letter = point >= 0x80 && Character.isLetter(point);
              folded.append(letter ? canonical(point) : Character.toString(point));
            });
    return folded.toString();
  }

  /** The ASCII letter that the character could be taken for, or 0. */
  public static char latinLookalike(char letter) {
    return LATIN_TWINS.computeIfAbsent(letter, Folding::latinTwin);
  }

  /** Whether the script is written without spaces, or joins its endings to any word. */
  public static boolean unspaced(char c) {
    return c >= 0x0E00
        && (c <= 0x0EFF || (c >= 0x3040 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7AF));
  }

  /** The skeleton of Unicode's TR 39, which is equal for texts that look alike. */
  public static String skeleton(String text) {
    return Confusables.CHECKER.getSkeleton(text);
  }

  private static char latinTwin(char letter) {
    String skeleton = skeleton(String.valueOf(letter));
    char first = skeleton.isEmpty() ? 0 : skeleton.charAt(0);
    if (first == 'l' && Character.isUpperCase(letter)) {
      return 'i';
    }
    return first < 0x80 && Character.isLetter(first) ? Character.toLowerCase(first) : 0;
  }

  private static String compute(int point) {
    if (point >= 0x1F150 && point <= 0x1F189) {
      // Two alphabets of white letters on black, 32 code points apart.
      int letter = (point - 0x1F150) % 32;
      return letter < 26 ? String.valueOf((char) ('a' + letter)) : " ";
    }
    if (point >= 0x1F1E6 && point <= 0x1F1FF) {
      return String.valueOf((char) ('a' + point - 0x1F1E6));
    }
    int smallCapital = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ".indexOf(point);
    if (smallCapital >= 0) {
      return String.valueOf((char) ('a' + smallCapital));
    }
    boolean syllable = point >= 0x3040 && point <= 0xD7AF;
    String plain =
        Normalizer.normalize(
            Character.toString(point), syllable ? Normalizer.Form.NFKC : Normalizer.Form.NFKD);
    var folded = new StringBuilder();
    plain.toLowerCase(Locale.ROOT).codePoints().forEach(part -> folded.append(simplify(part)));
    // A few ligatures spell a whole phrase, which would let a text swell eighteenfold.
    return folded.length() > 4 ? " " : folded.toString();
  }

  private static String simplify(int point) {
    int type = Character.getType(point);
    boolean vowelSign = point >= 0x0900 && point <= 0x0EFF && point != 0x093C;
    if (type == Character.FORMAT
        || type == Character.ENCLOSING_MARK
        || (type == Character.NON_SPACING_MARK && !vowelSign)) {
      return "";
    }
    return switch (point) {
      case '\n', 0x0B, '\f', 0x85, 0x2028, 0x2029 -> "\n";
      case '\r', 'ـ' -> "";
      case 'ß' -> "ss";
      case 'ı' -> "i";
      case 'đ' -> "d";
      case 'ł' -> "l";
      case 'ø' -> "o";
      case 'ς' -> "σ";
      case 'ة' -> "ه";
      case 'ى', 'ی' -> "ي";
      case 'ک' -> "ك";
      case 'ँ' -> "ं";
      case '‘', '’', 'ʼ' -> "'";
      case '“', '”', '„', '«', '»', '「', '」' -> "\"";
      case '،', '、' -> ",";
      case '؟' -> "?";
      case '।' -> "。";
      default ->
          type == Character.CONTROL || Character.isSpaceChar(point)
              ? " "
              : Character.toString(point);
    };
  }
}
