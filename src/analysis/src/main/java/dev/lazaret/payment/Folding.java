package dev.lazaret.payment;

import java.text.Normalizer;

/** Folds text for comparing words, one character to one, so that offsets hold in the original. */
public final class Folding {
  /** Cyrillic and Greek letters that are drawn like the Latin ones below them. */
  private static final String LOOK_ALIKES = "авеікмнорстхуѕјαβεικνορτ°ßøłıœ";

  private static final String LATIN = "abeikmhopctxysjabeikvoptosolio";

  /** Filled as characters are met. A race only repeats the work. */
  private static final char[] FOLDED = new char[Character.MAX_VALUE + 1];

  private Folding() {}

  /** In lower case, without accents, and with plain digits, spaces, dashes and apostrophes. */
  public static String fold(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = folded(characters[i]);
    }
    return new String(characters);
  }

  /** The same without a copy: each character is folded as it is read. */
  static CharSequence view(CharSequence text) {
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
}
