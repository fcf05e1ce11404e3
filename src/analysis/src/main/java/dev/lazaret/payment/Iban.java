package dev.lazaret.payment;

import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.iban4j.CountryCode;
import org.iban4j.IbanUtil;
import org.jspecify.annotations.Nullable;

/**
 * Something in a text that is written like an IBAN, however it is spaced.
 *
 * @param number in upper case, without spaces
 */
public record Iban(int start, int end, String number) {
  /** Norway's IBANs are the shortest, and ISO 13616 sets the upper limit. */
  private static final int SHORTEST = 15;

  private static final int LONGEST = 34;

  /** Groups may be this many characters apart, as with " - " or a line break and an indent. */
  private static final int WIDEST_GAP = 4;

  /** A Dutch IBAN has 12 digits, and none has fewer than 10. */
  private static final int FEWEST_DIGITS = 10;

  /** A label such as "IBAN-Nr.: " starts at most this many characters before the number. */
  private static final int LABEL_REACH = 14;

  /** The countries of the IBAN registry that iban4j lacks, with their lengths. */
  private static final Map<String, Integer> NEWER =
      Map.of(
          "DJ", 27, "FK", 18, "HN", 28, "LY", 25, "MN", 20, "NI", 28, "SD", 18, "SO", 23, "YE", 30);

  /** Whether the length fits the country and the check digits are right (ISO 7064, mod 97-10). */
  public static boolean isValid(String number) {
    if (number.length() < SHORTEST || number.length() != lengthIn(number.substring(0, 2))) {
      return false;
    }
    int remainder = 0;
    for (int i = 0; i < number.length(); i++) {
      int value = Character.digit(number.charAt((i + 4) % number.length()), Character.MAX_RADIX);
      if (value < 0) {
        return false;
      }
      remainder = (remainder * (value < 10 ? 10 : 100) + value) % 97;
    }
    return remainder == 1;
  }

  /** Finds IBANs in a folded text, also with a wrong digit or, after a label, a wrong length. */
  public static List<Iban> findAll(CharSequence folded) {
    var found = new ArrayList<Iban>();
    boolean inWord = false;
    for (int at = 0; at + SHORTEST <= folded.length(); at++) {
      boolean letter = isLetter(folded.charAt(at));
      if (letter
          && (!inWord
              || (folded.charAt(at - 1) == 'n' && Range.standsAt(folded, "iban", at - 4)))) {
        Iban iban = startsLikeOne(folded, at) ? readAt(folded, at) : null;
        if (iban != null) {
          found.add(iban);
          at = iban.end - 1;
        }
      }
      inWord = letter;
    }
    return found;
  }

  private static boolean startsLikeOne(CharSequence folded, int start) {
    int second = next(folded, start);
    if (second < 0 || !isLetter(folded.charAt(second))) {
      return false;
    }
    int third = next(folded, second);
    int fourth = third < 0 || isLetter(folded.charAt(third)) ? -1 : next(folded, third);
    return fourth >= 0 && !isLetter(folded.charAt(fourth));
  }

  private static @Nullable Iban readAt(CharSequence folded, int start) {
    var number = new StringBuilder();
    int[] ends = new int[LONGEST + 1];
    for (int at = start; at >= 0 && number.length() < LONGEST; at = next(folded, at)) {
      ends[number.append(folded.charAt(at)).length()] = at + 1;
    }
    String all = number.toString().toUpperCase(Locale.ROOT);
    if (all.length() < SHORTEST || digits(all) < FEWEST_DIGITS) {
      return null;
    }
    int length = lengthIn(all.substring(0, 2));
    if (length > 0 && length <= all.length()) {
      var iban = new Iban(start, ends[length], all.substring(0, length));
      // Prose that happens to be long enough has far more letters.
      boolean shaped = endsWord(folded, iban.end) && digits(iban.number) >= length - 8;
      boolean grouped = iban.end - start == length || iban.end - start == length + (length - 1) / 4;
      if (isValid(iban.number) || (shaped && grouped && isLetter(folded.charAt(start + 1)))) {
        return iban;
      }
    }
    if (!new Range(Math.max(0, start - LABEL_REACH), start).in(folded).contains("iban")) {
      return null;
    }
    int last = all.length();
    while (isLetter(folded.charAt(ends[last] - 1))) {
      last--;
    }
    return last < SHORTEST ? null : new Iban(start, ends[last], all.substring(0, last));
  }

  /** The length of a country's IBANs, or 0 if it has none. */
  public static int lengthIn(String country) {
    CountryCode code = CountryCode.getByCode(country);
    return code != null && IbanUtil.isSupportedCountry(code)
        ? IbanUtil.getIbanLength(code)
        : NEWER.getOrDefault(country, 0);
  }

  /** The place of the next letter or digit of the same number, or -1. */
  private static int next(CharSequence folded, int from) {
    for (int at = from + 1; at < folded.length() && at <= from + 1 + WIDEST_GAP; at++) {
      char c = folded.charAt(at);
      if (isLetter(c) || (c >= '0' && c <= '9')) {
        return at;
      }
      if (" -.\n\r\t_/*|·>".indexOf(c) < 0) {
        return -1;
      }
    }
    return -1;
  }

  private static boolean endsWord(CharSequence folded, int end) {
    return end == folded.length() || !Character.isLetterOrDigit(folded.charAt(end));
  }

  private static long digits(String number) {
    return number.chars().filter(Character::isDigit).count();
  }

  private static boolean isLetter(char c) {
    return c >= 'a' && c <= 'z';
  }
}
