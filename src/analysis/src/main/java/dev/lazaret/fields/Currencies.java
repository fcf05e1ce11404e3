package dev.lazaret.fields;

import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads currency signs, codes and names. */
final class Currencies {
  /** These codes count without a label. Others, such as ALL, TOP and PEN, are also words. */
  static final String CODES =
      "EUR|USD|GBP|CHF|JPY|CNY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|INR|SGD|HKD|ZAR|MXN|BRL"
          + "|AED|SAR|ILS|KRW|THB|MYR|IDR|TWD|ISK|ARS|CLP|UAH|NGN|KES|EGP|QAR|KWD|VND";

  static final Map<String, String> SIGNS =
      Map.ofEntries(
          Map.entry("€", "EUR"),
          Map.entry("euro", "EUR"),
          Map.entry("euros", "EUR"),
          Map.entry("£", "GBP"),
          Map.entry("₹", "INR"),
          Map.entry("rs", "INR"),
          Map.entry("zł", "PLN"),
          Map.entry("kč", "CZK"),
          Map.entry("₺", "TRY"),
          Map.entry("₩", "KRW"),
          Map.entry("₪", "ILS"),
          Map.entry("円", "JPY"),
          Map.entry("us$", "USD"),
          Map.entry("c$", "CAD"),
          Map.entry("ca$", "CAD"),
          Map.entry("a$", "AUD"),
          Map.entry("au$", "AUD"),
          Map.entry("nz$", "NZD"),
          Map.entry("s$", "SGD"),
          Map.entry("hk$", "HKD"),
          Map.entry("r$", "BRL"),
          Map.entry("mx$", "MXN"),
          Map.entry("sfr", "CHF"),
          Map.entry("rmb", "CNY"));

  /** A currency in text of any case, including those such as "kr" that several countries use. */
  static final Pattern MARK =
      Pattern.compile(
          "(?iu)(?<!\\p{L})(?:(?:us|ca?|au?|nz|s|hk|r|mx)\\$|(?:"
              + CODES
              + "|euros?|rs|zł|zl|kč|kc|sfr|rmb|kr)(?!\\p{L}))|[€£$¥₹₺₩₪円]");

  private static final Pattern DOLLAR_CODE =
      Pattern.compile("\\b(?:USD|CAD|AUD|NZD|SGD|HKD|MXN|TWD|ARS|CLP|COP)\\b");
  private static final Pattern OTHER_DOLLAR_COUNTRY =
      Pattern.compile(
          "\\b(?:Canada|Australia|New Zealand|Singapore|Hong Kong|(?<!New )M[eé]xico|Argentina|Chile|Colombia|ABN|GST|HST|RFC|IVA)\\b");

  /** The currency that "$" stands for in this document. It is empty if that is unclear. */
  private final List<String> dollar;

  Currencies(String document, String assumedDollar) {
    if (document.indexOf('$') < 0) {
      dollar = List.of();
      return;
    }
    Set<String> named =
        DOLLAR_CODE
            .matcher(document)
            .results()
            .map(code -> code.group())
            .collect(Collectors.toSet());
    if (named.isEmpty()) {
      boolean elsewhere =
          assumedDollar.equals("USD") && OTHER_DOLLAR_COUNTRY.matcher(document).find();
      dollar = elsewhere ? List.of() : List.of(assumedDollar);
    } else {
      dollar = named.size() == 1 ? List.copyOf(named) : List.of();
    }
  }

  /** The currency that a label's value names. */
  List<String> read(String text) {
    String code = text.split("[^A-Za-z]", 2)[0];
    boolean isCode =
        code.length() == 3
            && Currency.getAvailableCurrencies().stream()
                .anyMatch(one -> one.getCurrencyCode().equals(code));
    return isCode ? List.of(code) : findAll(text).stream().limit(1).toList();
  }

  /**
   * The code of each sign, and of each code or name that stands by a number, in brackets or alone.
   */
  List<String> findAll(String text) {
    var codes = new ArrayList<String>();
    Matcher mark = MARK.matcher(text);
    while (mark.find()) {
      String written = mark.group();
      boolean word = Character.isLetter(written.charAt(written.length() - 1));
      if (written.equals("$")) {
        codes.addAll(dollar);
      } else if (!word || standsApart(text, mark.start(), mark.end())) {
        String code =
            SIGNS.getOrDefault(written.toLowerCase(Locale.ROOT), written.toUpperCase(Locale.ROOT));
        if (code.length() == 3) {
          codes.add(code);
        }
      }
    }
    return codes;
  }

  /** "RS" in "6204-2RS" is a bearing's seal, and "CAD" in "CAD-200" starts an article's code. */
  private static boolean isInPartNumber(String text, int start, int end) {
    String before = text.substring(Math.max(0, start - 8), start);
    String after = text.substring(end, Math.min(text.length(), end + 12));
    // Rupees are written before their amount.
    boolean rupees = text.substring(start, end).equalsIgnoreCase("rs");
    return (rupees && before.matches(".*[0-9] ?") && !after.matches("\\.? [0-9].*"))
        || (rupees && before.matches(".*[0-9]"))
        || before.matches(".*[\\p{L}0-9]-")
        || after.matches("-[0-9]++(?![.,][0-9]).*");
  }

  private static boolean standsApart(String text, int start, int end) {
    String before = text.substring(Math.max(0, start - 4), start);
    String after = text.substring(end, Math.min(text.length(), end + 4));
    if (isInPartNumber(text, start, end)) {
      return false;
    }
    boolean code = text.substring(start, end).matches("[A-Z]{3}");
    return before.matches(".*[0-9-] ?")
        || (code && after.matches(" [a-z].*"))
        || after.matches("[.:]? ?[$€£-]?[0-9].*")
        || (!after.matches("[ -]?[\\p{L}].*")
            && (code || start == 0 || end == text.length() || before.endsWith("in ")));
  }
}
