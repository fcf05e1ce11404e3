package dev.lazaret.values;

import dev.lazaret.fields.Notations;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds numbers. A reading is a plain decimal, and the qualifier is the currency or "%". */
final class WrittenAmounts {
  /** Three groups: the number, the mark between its thousands, and a word such as "million". */
  private static final String NUMBER =
      "([1-9]\\d{0,2}+(?:,\\d\\d){1,3},\\d{3}(?:\\.\\d{1,6})?"
          + "|[1-9]\\d{0,2}+(?<mark>[ '.,])\\d{3}(?:\\k<mark>\\d{3}){0,4}(?:(?!\\k<mark>)[.,]\\d{1,6})?"
          + "|\\d{1,24}+(?:[.,]\\d{1,12}+)?)(?![.,]?\\d)(?:[.,]--?)?"
          + "(?:(k|bn| ?(?:thousand|million|billion|mio|mrd)s?)(?!\\p{L}))?";

  /** The first test is the cheap one. */
  private static final String START = "(?=\\d)(?<![\\p{L}\\d]|\\d[.,])";

  private static final String CURRENCY =
      "((?:us|ca?|au?|nz|s|hk|r|mx)?\\$|[€£¥₹₺₩₪円]|(?:"
          + Notations.currencyCodes()
          + "|euros?|(?:us )?dollars?|pounds?|francs?|yen|rs|zł|kč|kr)(?!\\p{L}))";

  private static final Pattern CURRENCY_FIRST =
      Pattern.compile(
          "(?:(?<!\\p{L})|(?!\\p{L}))" + CURRENCY + "[ *]{0,3}+-?" + NUMBER + "(m(?!\\p{L}))?");

  /** A currency belongs to the number after it, and a code such as Q-4471 has none. */
  private static final Pattern CURRENCY_LAST =
      Pattern.compile(
          START + "(?<!\\p{L}[-/])" + NUMBER + "[ *]{0,3}+" + CURRENCY + "(?![ *]{0,3}+\\d)");

  private static final Pattern PERCENT =
      Pattern.compile(START + NUMBER + " ?(?:%|per ?cent|prozent)");

  private static final Pattern QUANTITY =
      Pattern.compile(
          START
              + "(?<![\\p{L}\\d][-/])"
              + NUMBER
              + "[ -]?(?:(?:working |business |calendar )?(?:hour|day|week|month|year)s?"
              + "|tagen?|wochen?|jours?|semaines?|(?:unit|piece|pc|pallet|ton|tonne|cent)s?"
              + "|stück|[mk]?g|[mck]m|ml|lbs?)(?![\\p{L}\\d])");

  private static final Pattern BARE = Pattern.compile(START + NUMBER);
  private static final Pattern DIGITS = Pattern.compile("\\d{1,24}+(?:\\.\\d{1,12}+)?");

  private static final Set<String> DOLLARS =
      Set.of("usd", "cad", "aud", "nzd", "sgd", "hkd", "mxn", "twd", "ars", "clp");

  private static final Map<String, Set<String>> SHARED_SIGNS =
      Map.of(
          "$", DOLLARS,
          "dollar", DOLLARS,
          "us dollar", Set.of("usd"),
          "pound", Set.of("gbp"),
          "franc", Set.of("chf"),
          "yen", Set.of("jpy"),
          "¥", Set.of("jpy", "cny"),
          "kr", Set.of("sek", "nok", "dkk", "isk"));

  /** Without a unit, a smaller whole number is a count or a list's numbering. */
  private static final int FEWEST_BARE_DIGITS = 3;

  private WrittenAmounts() {}

  /** Finds the numbers that a currency, a percent sign or a unit marks as amounts. */
  static void findMarked(ValueScan scan) {
    scan.each(CURRENCY_LAST, m -> claim(scan, m, 1, m.group(3), currencies(m.group(4))));
    scan.each(
        CURRENCY_FIRST,
        m -> claim(scan, m, 2, m.group(m.group(5) == null ? 4 : 5), currencies(m.group(1))));
    scan.each(PERCENT, m -> claim(scan, m, 1, m.group(3), Set.of("%")));
    scan.each(QUANTITY, m -> claim(scan, m, 1, m.group(3), Set.of("quantity")));
  }

  static void findBare(ValueScan scan) {
    scan.each(
        BARE,
        m -> {
          if (scan.isSource() || m.group().length() >= FEWEST_BARE_DIGITS) {
            claim(scan, m, 1, m.group(3), Set.of());
          }
        });
    if (scan.isSource()) {
      // What is left is a list without spaces, such as a line of CSV.
      scan.each(DIGITS, m -> add(scan, m.start(), m.group(), Set.of()));
    }
  }

  private static void claim(
      ValueScan scan, MatchResult match, int group, @Nullable String scale, Set<String> units) {
    String number = match.group(group);
    if (scan.isSource() && number.indexOf(' ') > 0) {
      // "10 250.00" is also a quantity and a price in two columns.
      int space = number.indexOf(' ');
      add(scan, match.start(group), number.substring(0, space), Set.of());
      add(scan, match.start(group) + space + 1, number.substring(space + 1), units);
    }
    scan.claim(ValueKind.AMOUNT, match.start(), match.end(), readings(number, scale), units);
  }

  private static void add(ValueScan scan, int start, String number, Set<String> units) {
    scan.add(ValueKind.AMOUNT, start, start + number.length(), readings(number, null), units);
  }

  static Set<String> readings(String written, @Nullable String scale) {
    int last = Math.max(written.lastIndexOf('.'), written.lastIndexOf(','));
    var whole = new BigDecimal(written.replaceAll("\\D", ""));
    Set<BigDecimal> values = new HashSet<>();
    int decimals = written.length() - last - 1;
    boolean once = last >= 0 && written.indexOf(written.charAt(last)) == last;
    if (once) {
      values.add(whole.movePointLeft(decimals));
    }
    if (!once || (decimals == 3 && last <= 3 && written.charAt(0) != '0')) {
      values.add(whole);
    }
    int zeros = zeros(scale == null ? "" : scale.strip());
    return values.stream()
        .map(value -> value.movePointRight(zeros).stripTrailingZeros().toPlainString())
        .collect(Collectors.toSet());
  }

  private static int zeros(String scale) {
    if (scale.isEmpty()) {
      return 0;
    }
    if (scale.startsWith("b") || scale.startsWith("mrd")) {
      return 9;
    }
    return scale.startsWith("m") ? 6 : 3;
  }

  private static Set<String> currencies(String written) {
    String singular = written.length() > 3 ? written.replaceFirst("s$", "") : written;
    Set<String> shared = SHARED_SIGNS.get(singular);
    return shared == null ? Set.of(Notations.currencyCode(singular)) : shared;
  }
}
