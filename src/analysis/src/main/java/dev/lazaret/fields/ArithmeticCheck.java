package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.fields.FieldFindings.Problem;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Leaves out the numbers that fail the document's own arithmetic. Where the other numbers show
 * which one is at fault, only that one goes, and otherwise all that may be.
 */
final class ArithmeticCheck {
  private static final List<FieldRole> FACTORS =
      List.of(FieldRole.QUANTITY, FieldRole.UNIT_PRICE, FieldRole.AMOUNT);
  private static final List<FieldRole> SUMS =
      List.of(FieldRole.NET, FieldRole.TAX, FieldRole.TOTAL);

  /** No country's tax is above Hungary's 27%. */
  private static final BigDecimal MOST_WITH_TAX = new BigDecimal("1.28");

  private final Totals totals;
  private final CandidateSearch search;
  private final FieldFindings findings;
  private final Map<FieldRole, Problem> refuted = new EnumMap<>(FieldRole.class);
  private final List<BigDecimal> lineSums = new ArrayList<>();

  ArithmeticCheck(Totals totals, CandidateSearch search, FieldFindings findings) {
    this.totals = totals;
    this.search = search;
    this.findings = findings;
  }

  /** The list's rows, without the cells that fail. */
  List<LineItem> rows(FieldSpec list) {
    List<LineItem> items = search.items(list);
    Optional<Problem> problem = totals.checkLines(items);
    List<LineItem> complete = items.stream().filter(LineItem::isComplete).toList();
    // An XML line may have allowances in elements that the profile doesn't name.
    Predicate<LineItem> fails =
        item -> !search.isStructured() && item.isComplete() && !item.addsUp();
    List<LineItem> failing = items.stream().filter(fails).toList();
    if (problem.isPresent() && failing.isEmpty() && totals.confirms(complete)) {
      // The other rows only break a price down.
      lineSums.add(sum(complete));
      return complete;
    }
    List<LineItem> repaired =
        items.stream().map(item -> fails.test(item) ? recomputed(item) : item).toList();
    boolean amountsAtFault = problem.isPresent() && totals.confirms(repaired);
    lineSums.add(sum(amountsAtFault ? repaired : items));
    failing.forEach(item -> findings.add(Problem.LINE_AMOUNT, list.name(), place(item)));
    if (problem.isPresent() && !amountsAtFault) {
      findings.add(problem.get(), list.name(), place(items.get(0)));
      if (failing.isEmpty()) {
        refuteLoneSums(items);
      }
      if (problem.get() == Problem.INCOMPLETE) {
        return List.of();
      }
    }
    reportLostCells(list, items);
    List<FieldRole> atFault = amountsAtFault ? List.of(FieldRole.AMOUNT) : atFault(items, failing);
    return items.stream().map(item -> fails.test(item) ? item.without(atFault) : item).toList();
  }

  /** Why the net, the tax or the total is left out, if it is. Call {@link #rows} first. */
  Optional<Problem> objection(FieldRole role) {
    if (totals.contradictory() && sumsAtFault().contains(role)) {
      return Optional.of(Problem.TOTAL_SUM);
    }
    return Optional.ofNullable(refuted.get(role));
  }

  private List<FieldRole> atFault(List<LineItem> items, List<LineItem> failing) {
    if (!totals.confirms(items)) {
      return FACTORS;
    }
    // Rows that are all off by one factor lack a discount or a price unit, and count rightly.
    boolean oneFactor =
        failing.size() > 1
            && failing.stream().allMatch(item -> item.product().signum() != 0)
            && failing.stream().map(ArithmeticCheck::factor).distinct().count() == 1;
    return oneFactor
        ? List.of(FieldRole.UNIT_PRICE)
        : List.of(FieldRole.QUANTITY, FieldRole.UNIT_PRICE);
  }

  private static BigDecimal factor(LineItem item) {
    BigDecimal amount = item.readings(FieldRole.AMOUNT).get(0).number();
    return amount.divide(item.product(), new MathContext(3)).stripTrailingZeros();
  }

  private static LineItem recomputed(LineItem item) {
    return item.with(
        FieldRole.AMOUNT, List.of(Candidate.ofAmount(item.product(), place(item), item.line())));
  }

  /** A sum that nothing else confirms goes if the lines speak against it. */
  private void refuteLoneSums(List<LineItem> items) {
    if (totals.balanced() || totals.contradictory() || search.isStructured()) {
      return;
    }
    BigDecimal lines = sum(items).abs();
    for (FieldRole role : List.of(FieldRole.NET, FieldRole.TOTAL)) {
      if (totals.chosen(role).size() != 1 || totals.isRepeated(role)) {
        continue;
      }
      BigDecimal printed = value(role).abs();
      boolean withTax =
          role == FieldRole.TOTAL
              && totals.chosen(role).get(0).rank() == Rank.LABEL
              && printed.compareTo(lines) > 0
              && printed.compareTo(lines.multiply(MOST_WITH_TAX)) < 0;
      boolean withoutOption =
          items.stream()
              .flatMap(item -> item.amount().stream())
              .anyMatch(amount -> Totals.near(lines.subtract(amount), printed));
      boolean shifted =
          Stream.of(-3, -2, -1, 1, 2, 3)
              .anyMatch(places -> lines.movePointRight(places).compareTo(printed) == 0);
      boolean certain = items.stream().allMatch(LineItem::addsUp);
      if (shifted || (certain && !withTax && !withoutOption)) {
        refuted.put(role, Problem.LINE_SUM);
      }
    }
  }

  /** Two sums that a printed rate or the lines link speak against the third. */
  private List<FieldRole> sumsAtFault() {
    BigDecimal net = value(FieldRole.NET);
    BigDecimal tax = value(FieldRole.TAX);
    BigDecimal total = value(FieldRole.TOTAL);
    if (totals.isTaxOn(net, tax)) {
      return List.of(FieldRole.TOTAL);
    }
    if (totals.isTaxOn(total.subtract(tax), tax) || isLineSum(total.subtract(tax))) {
      return List.of(FieldRole.NET);
    }
    if (totals.isTaxOn(net, total.subtract(net))) {
      return List.of(FieldRole.TAX);
    }
    return isLineSum(net) ? List.of(FieldRole.TAX, FieldRole.TOTAL) : SUMS;
  }

  /** A row with two of quantity, price and amount has lost the third, as OCR loses a column. */
  private void reportLostCells(FieldSpec list, List<LineItem> items) {
    for (FieldSpec column : list.columns()) {
      boolean wholeColumn =
          FACTORS.contains(column.role())
              && search.isHeaded(column)
              && items.stream().noneMatch(row -> row.cells().containsKey(column));
      for (LineItem item : items) {
        List<FieldRole> lost =
            FACTORS.stream().filter(role -> item.readings(role).isEmpty()).toList();
        boolean lumpSum =
            item.readings(FieldRole.UNIT_PRICE).stream()
                .anyMatch(price -> item.amount().equals(Optional.of(price.number())));
        if (wholeColumn || (lost.equals(List.of(column.role())) && !lumpSum)) {
          findings.add(Problem.COLUMN_MISSING, list.name() + "." + column.name(), place(item));
          break;
        }
      }
    }
  }

  private boolean isLineSum(BigDecimal amount) {
    return lineSums.stream().anyMatch(sum -> sum.signum() != 0 && Totals.near(sum, amount));
  }

  private BigDecimal value(FieldRole role) {
    return totals.chosen(role).get(0).number();
  }

  private static BigDecimal sum(List<LineItem> items) {
    return items.stream()
        .flatMap(item -> item.amount().stream())
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static Location place(LineItem item) {
    return Stream.concat(
            item.readings(FieldRole.AMOUNT).stream(),
            item.cells().values().stream().flatMap(List::stream))
        .map(Candidate::location)
        .findFirst()
        .orElse(Location.in(Location.Part.FIELD));
  }
}
