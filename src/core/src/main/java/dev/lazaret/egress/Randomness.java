package dev.lazaret.egress;

import java.util.List;
import java.util.Locale;

/**
 * Finds encoded random bytes, also where separators cut them up. It weighs each stretch of a URL:
 * how much likelier is it as draws from an encoding's alphabet than as words and numbers?
 */
final class Randomness {
  /**
   * The fewest letters and digits that count as a key. The ids of articles and videos are shorter.
   */
  private static final int SHORTEST = 24;

  /** The threshold, as log odds. Slugs with an id, and paths full of versions, reach about 13. */
  private static final double CERTAIN = 15;

  /** Words have more separators than encodings do, so each counts a little against. */
  private static final String SEPARATORS = "-_+/.";

  private static final String DIGITS = "0123456789";
  private static final String SMALL = "abcdefghijklmnopqrstuvwxyz";
  private static final String CAPITALS = SMALL.toUpperCase(Locale.ROOT);

  private static final List<String> ALPHABETS =
      List.of(
          DIGITS + SMALL + CAPITALS,
          DIGITS + SMALL,
          DIGITS + CAPITALS,
          DIGITS + "abcdef",
          DIGITS + "ABCDEF");

  /** A class of character, with a rough guess at how often each class follows it in an address. */
  private enum Kind {
    SMALL_LETTER(0.9, 0.07, 0.03),
    CAPITAL(0.55, 0.37, 0.08),
    DIGIT(0.14, 0.11, 0.75),
    OTHER(0.6, 0.2, 0.2);

    private final double small;
    private final double capital;
    private final double digit;

    Kind(double small, double capital, double digit) {
      this.small = small;
      this.capital = capital;
      this.digit = digit;
    }

    static Kind of(char c) {
      if (Character.isDigit(c)) {
        return DIGIT;
      }
      return Character.isUpperCase(c) ? CAPITAL : SMALL_LETTER;
    }

    double chanceOfNext(char c) {
      return switch (of(c)) {
        case DIGIT -> digit / 10;
        case CAPITAL -> capital * frequency(Character.toLowerCase(c));
        default -> small * frequency(c);
      };
    }
  }

  private Randomness() {}

  static boolean foundIn(String text) {
    return ALPHABETS.stream().anyMatch(alphabet -> foundIn(text, alphabet));
  }

  private static boolean foundIn(String text, String alphabet) {
    // The running sum before each character of the stretch, and its least value far enough back.
    double[] before = new double[text.length()];
    double least = Double.POSITIVE_INFINITY;
    double sum = 0;
    int length = 0;
    Kind previous = Kind.OTHER;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (alphabet.indexOf(c) >= 0) {
        before[length++] = sum;
        sum -= Math.log(alphabet.length() * previous.chanceOfNext(c));
        previous = Kind.of(c);
        least = length < SHORTEST ? least : Math.min(least, before[length - SHORTEST]);
        if (sum - least > CERTAIN) {
          return true;
        }
      } else if (SEPARATORS.indexOf(c) >= 0) {
        sum--;
        previous = Kind.OTHER;
      } else {
        length = 0;
        least = Double.POSITIVE_INFINITY;
        previous = Kind.OTHER;
      }
    }
    return false;
  }

  /**
   * Estimates a letter's frequency. The four steps are flatter than English, to suit other
   * languages.
   */
  private static double frequency(char letter) {
    if ("aeinorst".indexOf(letter) >= 0) {
      return 0.075;
    }
    if ("cdghlmpu".indexOf(letter) >= 0) {
      return 0.031;
    }
    return "bfkvwy".indexOf(letter) >= 0 ? 0.018 : 0.007;
  }
}
