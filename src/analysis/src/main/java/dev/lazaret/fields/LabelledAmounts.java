package dev.lazaret.fields;

import dev.lazaret.fields.TextLine.Piece;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the amount that a label announces from among the rates, bases and counts around it. */
final class LabelledAmounts {
  /** What may stand between a label and its amount, besides currencies and numbers. */
  private static final Pattern SMALL_WORDS =
      Pattern.compile(
          "\\([^)]*\\)|\\b(?:is|of|at|in|en|de|di|a|comes to|amounts to|to|will be|betragt|est|es|e|bedraagt|van|von|on|auf|aus|sur|sobre|su|over|rate|amount|cr|dr|now)\\b");

  /** What comes before the base on which a tax is reckoned. */
  private static final Pattern BEFORE_BASE =
      Pattern.compile("% ?\\)? ?(?:on|of|von|auf|aus|sur|de|sobre|su|over|van)\\b[^0-9]{0,6}$");

  private static final Pattern REMARK =
      Pattern.compile("(?<=[0-9][^%]{0,6})\\([^()]*\\p{L}[^()]*\\)");
  private static final Pattern WORD = Pattern.compile("\\p{L}{2,}");

  /** A full label may have this many words after it, as in "Grand total for this order". */
  private static final int MOST_FURTHER_WORDS = 4;

  /** A tax summary has at most this many rows. */
  private static final int MOST_ROWS = 6;

  private final Numbers numbers;

  /** An amount, and whether it has decimals or a currency. */
  record Amount(List<BigDecimal> readings, boolean likeMoney, Piece piece) {}

  LabelledAmounts(Numbers numbers) {
    this.numbers = numbers;
  }

  /** The last amount of the row that starts with the rest of the label's piece. */
  Optional<Amount> beside(List<Piece> row, boolean fullLabel) {
    Optional<Amount> found = Optional.empty();
    for (int i = 0; i < row.size(); i++) {
      Piece piece = row.get(i);
      Optional<Amount> amount = i == 0 ? afterWords(piece, fullLabel) : alone(piece);
      if (amount.isPresent()) {
        found =
            found.isPresent() && found.get().likeMoney() && !amount.get().likeMoney()
                ? found
                : amount;
      } else if (words(piece.folded()) > (i == 0 && fullLabel ? MOST_FURTHER_WORDS : 0)) {
        break;
      }
    }
    return found;
  }

  /** The only amount of a column, or its last if that is the sum of the others. */
  Optional<Amount> below(List<Piece> column) {
    var amounts = new ArrayList<Amount>();
    for (Piece piece : column.subList(0, Math.min(column.size(), MOST_ROWS))) {
      Optional<Amount> amount = alone(piece);
      if (amount.isEmpty()) {
        break;
      }
      amounts.add(amount.get());
    }
    if (amounts.isEmpty()) {
      return Optional.empty();
    }
    Amount last = amounts.remove(amounts.size() - 1);
    BigDecimal others =
        amounts.stream().map(one -> one.readings().get(0)).reduce(BigDecimal.ZERO, BigDecimal::add);
    return amounts.isEmpty() || others.compareTo(last.readings().get(0)) == 0
        ? Optional.of(last)
        : Optional.empty();
  }

  /** The amount that a piece holds with nothing but a currency or a rate. */
  Optional<Amount> alone(Piece piece) {
    // A remark in brackets, such as "(was 90.00)", gives no amount.
    String text =
        REMARK.matcher(piece.folded()).replaceAll(remark -> " ".repeat(remark.group().length()));
    List<Numbers.Found> found =
        numbers.findAll(text).stream().filter(one -> !one.percent()).toList();
    return found.isEmpty() || words(piece.folded()) > 0
        ? Optional.empty()
        : Optional.of(amount(found.get(found.size() - 1), piece));
  }

  /** The percentages on a line. */
  Stream<BigDecimal> rates(TextLine line) {
    return numbers.findAll(line.text()).stream()
        .filter(Numbers.Found::percent)
        .map(rate -> rate.readings().get(0));
  }

  /** The last number of a piece that is no rate. */
  Optional<BigDecimal> last(Piece piece) {
    return numbers.findAll(piece.folded()).stream()
        .filter(one -> !one.percent())
        .reduce((first, next) -> next)
        .map(one -> one.readings().get(0));
  }

  private Optional<Amount> afterWords(Piece piece, boolean fullLabel) {
    String text = piece.folded();
    List<Numbers.Found> all = numbers.findAll(text);
    for (Numbers.Found number : all) {
      String before = text.substring(0, number.start());
      boolean bracketed =
          before.lastIndexOf('(') > before.lastIndexOf(')')
              && number.readings().get(0).signum() >= 0;
      if (number.percent()
          || bracketed
          || Label.isReplaced(text, number.start())
          || BEFORE_BASE.matcher(before).find()) {
        continue;
      }
      if (words(text) == 0) {
        return alone(piece);
      }
      Amount amount = amount(number, piece);
      if (amount.likeMoney()) {
        return words(before) <= (fullLabel ? MOST_FURTHER_WORDS : 0)
            ? Optional.of(amount)
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  private static Amount amount(Numbers.Found number, Piece piece) {
    String text = piece.folded();
    String around =
        text.substring(Math.max(0, number.start() - 5), Math.min(text.length(), number.end() + 6));
    boolean currency = Currencies.MARK.matcher(around).find();
    // No sum of money in these currencies has three decimals, so "€1.234" is a thousand and more.
    List<BigDecimal> readings =
        currency && !around.contains("kwd") ? number.readings().subList(0, 1) : number.readings();
    return new Amount(readings, currency || number.fractional(), piece);
  }

  private static long words(String folded) {
    String rest =
        SMALL_WORDS.matcher(Currencies.MARK.matcher(folded).replaceAll(" ")).replaceAll(" ");
    return WORD.matcher(rest).results().count();
  }
}
