package dev.lazaret.injection;

import com.ibm.icu.text.SpoofChecker;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The one spelling in which a character is matched: no case, accent, width or decoration. */
final class Folding {
  private static final @Nullable String[] BASIC_PLANE = new String[Character.MAX_VALUE + 1];
  private static final Map<Character, Character> LOOKALIKES = new ConcurrentHashMap<>();

  private Folding() {}

  /** ICU's tables take a while to load, and most texts never need them. */
  private static final class Confusables {
    static final SpoofChecker CHECKER = new SpoofChecker.Builder().build();
  }

  /** What stands for the character in the matching view; empty if it is skipped. */
  static String fold(int point) {
    if (point > Character.MAX_VALUE) {
      return compute(point);
    }
    String folded = BASIC_PLANE[point];
    if (folded == null) {
      folded = compute(point);
      BASIC_PLANE[point] = folded;
    }
    return folded;
  }

  /** A pattern or literal with its accented letters as the view has them. */
  static String pattern(String text) {
    var folded = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              boolean letter = point >= 0x80 && Character.isLetter(point);
              folded.append(letter ? fold(point) : Character.toString(point));
            });
    return folded.toString();
  }

  /** The ASCII letter that the character could be taken for, or 0. */
  static char latinLookalike(char letter) {
    return LOOKALIKES.computeIfAbsent(letter, Folding::skeleton);
  }

  /** Whether the script is written without spaces, or joins its endings to any word. */
  static boolean unspaced(char c) {
    return c >= 0x0E00
        && (c <= 0x0EFF || (c >= 0x3040 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7AF));
  }

  private static char skeleton(char letter) {
    String skeleton = Confusables.CHECKER.getSkeleton(String.valueOf(letter));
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
