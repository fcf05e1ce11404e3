package dev.lazaret.fields;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as people write them, with the decimal mark that the document shows elsewhere. */
final class Numbers {
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![0-9]|[0-9][.,/:-])("
              + "[1-9][0-9]{0,2}([ '.,])(?:[0-9]{2},){0,3}[0-9]{3}(?:\\2[0-9]{3}){0,4}(?:(?!\\2)[.,][0-9]{1,6})?"
              + "|[0-9]{1,15}(?:[.,][0-9]{1,6})?)(?![0-9]|[.,/:-][0-9])([.,]--?)?"
              + "((?<=[.,][0-9]{1,6})e[+-][01][0-9](?![0-9]))?");
  private static final Pattern MANTISSA = Pattern.compile("[0-9][.,][0-9]+");
  private static final Pattern EURO_AS_COMMA =
      Pattern.compile("(?<=[0-9])(?<![.,][0-9]{2})€(?=[0-9]{2}(?![0-9.,%]))");
  private static final Pattern MINUS_BEFORE =
      Pattern.compile("(?:^|[^a-z0-9-])(?:-(?:[^a-z0-9 -] ?|[a-z]{3} ?)?|^- ?[^a-z0-9 ]? ?)$");
  private static final Pattern BRACKET_BEFORE = Pattern.compile("\\( ?(?:[^a-z0-9 ]|[a-z]{3})? ?$");
  private static final Pattern BRACKET_AFTER = Pattern.compile(" ?(?:[^a-z0-9 %]|[a-z]{3})? ?\\)");
  private static final Pattern MINUS_AFTER = Pattern.compile("-(?: ?[^a-z0-9 ])?$");

  /** Accounts mark a credit with CR, which may follow the currency. */
  private static final Pattern CREDIT_AFTER =
      Pattern.compile(" ?(?:[^a-z0-9 (]|[a-z]{3})? {0,2}\\(?cr(?![a-z0-9-])");

  private static final Pattern CREDIT_BEFORE = Pattern.compile("(?:^|[: ])cr ?[^a-z0-9 -]? ?$");

  /** A sign, a bracket and a currency take at most this many characters beside a number. */
  private static final int PREFIX = 7;

  /** The document's decimal mark, or 0 if it does not show one. */
  private final char decimalMark;

  /**
   * A number in a text.
   *
   * @param readings two for a number such as 1.234 that nothing settles, with 1234 first
   */
  record Found(
      int start, int end, List<BigDecimal> readings, boolean percent, boolean fractional) {}

  Numbers(List<TextLine> lines) {
    int points = 0;
    int commas = 0;
    for (TextLine line : lines) {
      for (TextLine.Piece piece : line.pieces()) {
        points += count(piece.folded(), '.');
        commas += count(piece.folded(), ',');
      }
    }
    decimalMark = points > 2 * commas ? '.' : commas > 2 * points ? ',' : 0;
  }

  /** How often the mark stands before exactly two last digits, as it does in money. */
  private static int count(String text, char mark) {
    int count = 0;
    for (int at = text.indexOf(mark, 1); at > 0; at = text.indexOf(mark, at + 1)) {
      boolean cents =
          isDigit(text, at - 1)
              && isDigit(text, at + 1)
              && isDigit(text, at + 2)
              && !isDigit(text, at + 3);
      boolean date = isDigit(text, at + 4) && text.charAt(at + 3) == mark;
      count += cents && !date && (at < 3 || text.charAt(at - 3) != mark) ? 1 : 0;
    }
    return count;
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && Character.isDigit(text.charAt(at));
  }

  /** The numbers in a folded text, other than those in dates and codes. */
  List<Found> findAll(String folded) {
    var found = new ArrayList<Found>();
    Matcher number =
        NUMBER.matcher(
            folded.indexOf('€') > 0 ? EURO_AS_COMMA.matcher(folded).replaceAll(",") : folded);
    while (number.find()) {
      String before = folded.substring(Math.max(0, number.start() - PREFIX), number.start());
      String after =
          folded.substring(number.end(), Math.min(folded.length(), number.end() + PREFIX));
      boolean percent = after.stripLeading().startsWith("%");
      boolean negative =
          !percent
              && (MINUS_BEFORE.matcher(before).find()
                  || CREDIT_AFTER.matcher(folded).region(number.end(), folded.length()).lookingAt()
                  || (number.group(1).matches(".*[.,][0-9]{2}")
                      && CREDIT_BEFORE.matcher(before).find())
                  || MINUS_AFTER.matcher(after).matches()
                  || (BRACKET_BEFORE.matcher(before).find()
                      && BRACKET_AFTER.matcher(after).lookingAt()));
      List<BigDecimal> readings =
          (number.group(4) == null || !MANTISSA.matcher(number.group(1)).matches()
                  ? readings(number.group(1))
                  : scientific(number))
              .stream().map(value -> negative ? value.negate() : value).toList();
      boolean fractional = readings.get(0).scale() > 0 || number.group(3) != null;
      found.add(new Found(number.start(), number.end(), readings, percent, fractional));
    }
    return found;
  }

  /** A spreadsheet saves a number as 1.2505E+03 where its cell shows it so. */
  private static List<BigDecimal> scientific(Matcher number) {
    String digits = number.group(1);
    return List.of(new BigDecimal(digits.replace(',', '.') + number.group(4)));
  }

  private List<BigDecimal> readings(String written) {
    int last = Math.max(written.lastIndexOf('.'), written.lastIndexOf(','));
    var whole = new BigDecimal(written.replaceAll("[^0-9]", ""));
    if (last < 0 || written.indexOf(written.charAt(last)) != last) {
      return List.of(whole);
    }
    int decimals = written.length() - last - 1;
    BigDecimal fraction = whole.movePointLeft(decimals);
    boolean couldGroup = decimals == 3 && last <= 3 && written.charAt(0) != '0';
    if (!couldGroup || written.charAt(last) == decimalMark) {
      return List.of(fraction);
    }
    return decimalMark == 0 ? List.of(whole, fraction) : List.of(whole);
  }

  /** Money has at least two decimals, and other numbers no needless ones. */
  static String canonical(BigDecimal value, FieldType type) {
    BigDecimal plain = value.stripTrailingZeros();
    return plain
        .setScale(Math.max(plain.scale(), type == FieldType.AMOUNT ? 2 : 0))
        .toPlainString();
  }
}
