package dev.lazaret.fields;

import dev.lazaret.fields.FieldFindings.Problem;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles net, tax and total by their arithmetic, and checks them and the lines against it. */
final class Totals {
  /** Tax is rounded per line or per rate, and Swiss totals to five centimes. */
  private static final BigDecimal ROUNDING = new BigDecimal("0.03");

  /** With more different sums than this, some would add up by chance. */
  private static final int MOST_CANDIDATES = 12;

  /** Charges and discounts between two sums; each may be added, taken off or left out. */
  private static final int MOST_ADJUSTMENTS = 7;

  /** Further rates, a rounding and a rule may lie between a tax and the total. */
  private static final int LINES_TO_TOTAL = 4;

  private static final Pattern OTHER_MONEY =
      Pattern.compile(
          "(?:less:? |abzgl\\.? |abzuglich )?(?:(?:previous|prior|past due) balance|balance (?:brought )?forward|deposit paid|payments? (?:made|received)"
              + "|saldovortrag|anzahlung|bereits (?:be|ge)zahlt|solde anterieur|acompte|deja regle|saldo (?:anterior|precedente)|anticipo|acconto|aanbetaling|reeds betaald)");

  private record Equation(Candidate net, Candidate tax, Candidate total) {}

  private final Map<FieldRole, List<Candidate>> all;
  private final Map<FieldRole, List<Candidate>> settled = new EnumMap<>(FieldRole.class);
  private final List<TextLine> lines;
  private final LabelledAmounts amounts;
  private final boolean balanced;
  private boolean contradictory;
  private @Nullable BigDecimal largestAmount;

  Totals(Map<FieldRole, List<Candidate>> candidates, List<TextLine> lines, Numbers numbers) {
    all = new EnumMap<>(FieldRole.class);
    all.putAll(candidates);
    this.lines = lines;
    amounts = new LabelledAmounts(numbers);
    if (equations().isEmpty()) {
      addUnlabelledTotal();
    }
    if (equations().isEmpty()) {
      addPartsBesideTotal();
    }
    if (equations().isEmpty() && of(FieldRole.NET).isEmpty()) {
      addUnlabelledNet();
    }
    List<Equation> equations = equations();
    List<Candidate> totals = Candidate.distinct(equations.stream().map(Equation::total).toList());
    balanced = totals.size() == 1;
    if (balanced) {
      settled.put(FieldRole.TOTAL, totals);
      settled.put(FieldRole.NET, Candidate.best(equations.stream().map(Equation::net).toList()));
      settled.put(FieldRole.TAX, Candidate.best(equations.stream().map(Equation::tax).toList()));
    } else {
      settled.put(FieldRole.TOTAL, totalByLabels());
      settled.put(FieldRole.NET, Candidate.best(confirmed(FieldRole.NET)));
      settled.put(FieldRole.TAX, Candidate.best(confirmed(FieldRole.TAX)));
      checkTotal();
      doubtLoneSubtotals();
    }
  }

  /** The value for a role: none, one, or several that nothing settles. */
  List<Candidate> chosen(FieldRole role) {
    return settled.getOrDefault(role, List.of());
  }

  /** Whether net and tax don't give the total, and nothing printed explains it. */
  boolean contradictory() {
    return contradictory;
  }

  /** Whether a net and a tax give the total. */
  boolean balanced() {
    return balanced;
  }

  /** Whether the one chosen value is printed as a sum on several lines. */
  boolean isRepeated(FieldRole role) {
    String value = chosen(role).get(0).value();
    return all.values().stream()
            .flatMap(List::stream)
            .filter(one -> one.value().equals(value))
            .map(Candidate::line)
            .distinct()
            .count()
        > 1;
  }

  /** Whether a rate that the document names gives this tax on this base. */
  boolean isTaxOn(BigDecimal base, BigDecimal tax) {
    return lines.stream()
        .flatMap(amounts::rates)
        .anyMatch(rate -> near(base.multiply(rate).movePointLeft(2), tax));
  }

  /** Whether the items' amounts give a printed sum. */
  boolean confirms(List<LineItem> items) {
    return !items.isEmpty()
        && !(of(FieldRole.NET).isEmpty() && of(FieldRole.TOTAL).isEmpty())
        && items.stream().allMatch(item -> item.amount().isPresent())
        && checkLines(items).isEmpty();
  }

  /** What is wrong with the sum of the items' amounts, if anything. */
  Optional<Problem> checkLines(List<LineItem> items) {
    List<Candidate> sums =
        Stream.concat(of(FieldRole.NET).stream(), of(FieldRole.TOTAL).stream())
            .limit(4L * MOST_CANDIDATES)
            .toList();
    if (sums.isEmpty()
        || items.isEmpty()
        || items.stream().anyMatch(item -> item.amount().isEmpty())) {
      return Optional.empty();
    }
    BigDecimal sum =
        items.stream()
            .flatMap(item -> item.amount().stream())
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    int last = items.get(items.size() - 1).line();
    List<Candidate> taxes =
        of(FieldRole.NET).isEmpty() ? taxes().stream().limit(MOST_CANDIDATES).toList() : List.of();
    for (Candidate printed : sums) {
      BigDecimal rest = printed.number().subtract(sum);
      if (near(printed.number().abs(), sum.abs())
          || explained(rest, last, printed.line())
          || taxes.stream()
              .anyMatch(tax -> explained(rest.subtract(tax.number()), last, printed.line()))) {
        return Optional.empty();
      }
    }
    return Optional.of(
        items.stream().allMatch(LineItem::isComplete) ? Problem.LINE_SUM : Problem.INCOMPLETE);
  }

  private List<Candidate> of(FieldRole role) {
    return all.getOrDefault(role, List.of());
  }

  /**
   * An amount just under the tax that is the sum above it plus the tax is the total, in any words.
   */
  private void addUnlabelledTotal() {
    List<Candidate> taxes = taxes();
    List<Candidate> nets =
        Stream.concat(of(FieldRole.NET).stream(), of(FieldRole.TOTAL).stream()).toList();
    if (!all.containsKey(FieldRole.TOTAL)
        || taxes.size() > MOST_CANDIDATES
        || nets.size() > MOST_CANDIDATES
        || of(FieldRole.TOTAL).stream().anyMatch(one -> one.rank() == Rank.LABEL)) {
      return;
    }
    var totals = new ArrayList<>(of(FieldRole.TOTAL));
    for (Candidate tax : taxes) {
      for (Candidate net : nets) {
        if (net.line() >= 0
            && net.line() < tax.line()
            && tax.number().abs().compareTo(ROUNDING) > 0) {
          printedBelow(tax.line(), net.number().add(tax.number())).ifPresent(totals::add);
        }
      }
    }
    all.put(FieldRole.TOTAL, totals);
  }

  /** A total's row may print net, tax and gross. A rate that the document names must link them. */
  private void addPartsBesideTotal() {
    for (Candidate total : of(FieldRole.TOTAL).stream().limit(MOST_CANDIDATES).toList()) {
      List<BigDecimal> row =
          total.line() < 0
              ? List.of()
              : lines.get(total.line()).pieces().stream()
                  .flatMap(piece -> amounts.alone(piece).stream())
                  .map(amount -> amount.readings().get(0))
                  .toList();
      if (row.size() != 3
          || row.get(1).signum() == 0
          || !near(row.get(0).add(row.get(1)), total.number())) {
        continue;
      }
      if (isTaxOn(row.get(0), row.get(1))) {
        addBeside(total, FieldRole.NET, row.get(0));
        addBeside(total, FieldRole.TAX, row.get(1));
      }
    }
  }

  /** An amount next to the tax that gives a labelled total with it is the net, in any words. */
  private void addUnlabelledNet() {
    List<Candidate> totals = Candidate.best(of(FieldRole.TOTAL));
    if (totals.size() != 1 || totals.get(0).rank().compareTo(Rank.WEAK_LABEL) > 0) {
      return;
    }
    for (Candidate tax :
        taxes().stream()
            .filter(one -> one.line() >= 0 && one.number().signum() != 0)
            .limit(MOST_CANDIDATES)
            .toList()) {
      BigDecimal wanted = totals.get(0).number().subtract(tax.number());
      boolean printed =
          lines
              .subList(Math.max(0, tax.line() - 1), Math.min(lines.size(), tax.line() + 2))
              .stream()
              .flatMap(line -> line.pieces().stream())
              .flatMap(piece -> amounts.alone(piece).stream())
              .anyMatch(amount -> amount.readings().get(0).compareTo(wanted) == 0);
      if (printed && wanted.abs().compareTo(tax.number().abs()) > 0) {
        addBeside(tax, FieldRole.NET, wanted);
      }
    }
  }

  private void addBeside(Candidate neighbour, FieldRole role, BigDecimal amount) {
    var found = Candidate.ofAmount(amount, neighbour.location(), neighbour.line());
    all.put(role, Stream.concat(of(role).stream(), Stream.of(found)).toList());
  }

  private Optional<Candidate> printedBelow(int line, BigDecimal wanted) {
    for (int i = line + 1; i < Math.min(lines.size(), line + 1 + LINES_TO_TOTAL); i++) {
      TextLine.Piece piece = lines.get(i).last();
      Optional<BigDecimal> printed = amounts.last(piece).filter(amount -> near(amount, wanted));
      if (printed.isPresent()) {
        return Optional.of(Candidate.ofAmount(printed.get(), piece.location(), i));
      }
    }
    return Optional.empty();
  }

  /** Whether the last total is the sum of the others, or follows from the one before it. */
  private boolean concludes(List<Candidate> totals) {
    Candidate last = totals.get(totals.size() - 1);
    Candidate before = totals.get(totals.size() - 2);
    BigDecimal others = sum(totals).subtract(last.number());
    BigDecimal added = last.number().subtract(before.number());
    return near(others, last.number())
        || (added.signum() > 0
            && (explained(added, before.line(), last.line())
                || taxes().stream()
                    .anyMatch(
                        tax ->
                            explained(added.subtract(tax.number()), before.line(), last.line()))));
  }

  private static BigDecimal sum(List<Candidate> parts) {
    return parts.stream().map(Candidate::number).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private List<Equation> equations() {
    List<Candidate> totals = Candidate.distinct(of(FieldRole.TOTAL));
    // A bare "Total" above the tax is the net.
    List<Candidate> nets =
        Candidate.distinct(
            Stream.concat(
                    of(FieldRole.NET).stream(),
                    totals.stream().filter(one -> one.rank() != Rank.LABEL))
                .toList());
    List<Candidate> taxes = taxes();
    var equations = new ArrayList<Equation>();
    if (Math.max(totals.size(), Math.max(nets.size(), taxes.size())) > MOST_CANDIDATES) {
      return equations;
    }
    boolean labelled = totals.stream().anyMatch(one -> one.rank() == Rank.LABEL);
    for (Candidate total : totals) {
      for (Candidate net : nets) {
        for (Candidate tax : taxes) {
          boolean trivial =
              tax.number().signum() == 0
                  && (taxes.size() > 1 || of(FieldRole.NET).stream().noneMatch(net::equals));
          if ((!labelled || total.rank() == Rank.LABEL)
              && (total.rank() != Rank.UNCONFIRMED
                  || total.number().compareTo(largestAmount()) >= 0)
              && !trivial
              && near(net.number().add(tax.number()), total.number())) {
            equations.add(new Equation(net, tax, total));
          }
        }
      }
    }
    return equations;
  }

  /** Each tax as printed, and the sum of those that are printed by rate. */
  private List<Candidate> taxes() {
    var taxes = new ArrayList<>(of(FieldRole.TAX));
    List<Candidate> rates =
        of(FieldRole.TAX).stream()
            .filter(one -> one.rank() != Rank.LABEL && one.line() >= 0)
            .toList();
    List<Candidate> sure = rates.stream().filter(one -> one.rank() != Rank.UNCONFIRMED).toList();
    for (List<Candidate> parts : List.of(sure, Candidate.distinct(sure), rates)) {
      if (parts.size() > 1) {
        taxes.add(Candidate.ofAmount(sum(parts), parts.get(0).location(), parts.get(0).line()));
      }
    }
    return Candidate.distinct(taxes);
  }

  /** The amount due can confirm one of several totals, and one above the total puts it in doubt. */
  private List<Candidate> totalByLabels() {
    List<Candidate> best = Candidate.best(confirmed(FieldRole.TOTAL));
    List<Candidate> due =
        Candidate.distinct(
            of(FieldRole.TOTAL).stream().filter(one -> one.rank() == Rank.LAST_LABEL).toList());
    if (best.isEmpty() || best.get(0).rank() == Rank.LAST_LABEL) {
      return best.stream()
          .filter(one -> one.number().signum() != 0 && !followsOtherMoney(one))
          .toList();
    }
    List<Candidate> confirmed =
        best.stream()
            .filter(one -> due.stream().anyMatch(other -> other.value().equals(one.value())))
            .toList();
    if (confirmed.size() == 1) {
      return confirmed;
    }
    if (best.size() > 1
        && best.size() <= MOST_CANDIDATES
        && best.get(0).line() != best.get(1).line()
        && concludes(best)) {
      return List.of(best.get(best.size() - 1));
    }
    if (best.size() == 1
        && due.size() == 1
        && best.get(0).rank() != Rank.LABEL
        && due.get(0).number().compareTo(best.get(0).number().abs()) > 0) {
      return List.of(best.get(0), due.get(0));
    }
    return best;
  }

  /** Whether an old balance or a payment stands just above what is due, and so is part of it. */
  private boolean followsOtherMoney(Candidate due) {
    return due.line() > 0
        && lines.subList(Math.max(0, due.line() - 2), due.line()).stream()
            .filter(
                line ->
                    line.pieces().stream()
                        .anyMatch(piece -> OTHER_MONEY.matcher(piece.folded()).lookingAt()))
            .flatMap(line -> amounts.alone(line.last()).stream())
            .anyMatch(amount -> amount.likeMoney() && amount.readings().get(0).signum() != 0);
  }

  /**
   * Drops the candidates with unknown words in their label, except a total that no amount exceeds.
   */
  private List<Candidate> confirmed(FieldRole role) {
    return of(role).stream()
        .filter(
            one ->
                one.rank() != Rank.UNCONFIRMED
                    || (role == FieldRole.TOTAL && one.number().compareTo(largestAmount()) >= 0))
        .toList();
  }

  private BigDecimal largestAmount() {
    if (largestAmount == null) {
      largestAmount =
          lines.stream()
              .flatMap(line -> amounts.last(line.last()).stream())
              .filter(amount -> amount.scale() == 2)
              .reduce(BigDecimal.ZERO, BigDecimal::max);
    }
    return largestAmount;
  }

  /**
   * Marks as ambiguous a subtotal that may not be the net, and a total that may be the tax's base.
   */
  private void doubtLoneSubtotals() {
    if (chosen(FieldRole.TOTAL).size() != 1) {
      return;
    }
    Candidate total = chosen(FieldRole.TOTAL).get(0);
    List<Candidate> nets = chosen(FieldRole.NET);
    if (chosen(FieldRole.TAX).size() != 1
        && nets.size() == 1
        && nets.get(0).rank() != Rank.LABEL
        && !near(nets.get(0).number(), total.number())) {
      settled.put(FieldRole.NET, List.of(nets.get(0), total));
    }
    for (Candidate tax : chosen(FieldRole.TAX)) {
      if (total.rank() != Rank.LABEL
          && tax.line() > total.line()
          && tax.number().abs().compareTo(BigDecimal.ONE) > 0
          && amounts
              .rates(lines.get(tax.line()))
              .anyMatch(
                  rate -> near(total.number().multiply(rate).movePointLeft(2), tax.number()))) {
        settled.put(FieldRole.TOTAL, List.of(total, tax));
      }
    }
  }

  private void checkTotal() {
    if (Stream.of(FieldRole.NET, FieldRole.TAX, FieldRole.TOTAL)
        .anyMatch(role -> chosen(role).size() != 1)) {
      return;
    }
    Candidate net = chosen(FieldRole.NET).get(0);
    Candidate total = chosen(FieldRole.TOTAL).get(0);
    BigDecimal missing =
        total.number().subtract(net.number()).subtract(chosen(FieldRole.TAX).get(0).number());
    boolean taxIncluded = net.rank() != Rank.LABEL && near(net.number(), total.number());
    boolean accounted =
        near(missing, BigDecimal.ZERO)
            || taxIncluded
            || explained(missing, net.line(), total.line());
    if (total.rank() == Rank.LAST_LABEL && (missing.signum() < 0 || !accounted)) {
      // What is due after a payment or with an old balance is not the total.
      settled.put(FieldRole.TOTAL, List.of(total, net));
    } else if (!accounted) {
      contradictory = true;
    } else if (net.rank() != Rank.LABEL) {
      // A subtotal before charges, or with tax, is not the net.
      settled.put(FieldRole.NET, List.of(net, total));
    }
  }

  /** Whether the amounts printed between two lines, other than sums, make up the difference. */
  private boolean explained(BigDecimal difference, int from, int to) {
    Set<BigDecimal> reachable = new HashSet<>(Set.of(BigDecimal.ZERO));
    for (BigDecimal amount : adjustments(from, to).limit(MOST_ADJUSTMENTS).toList()) {
      for (BigDecimal sum : List.copyOf(reachable)) {
        reachable.add(sum.add(amount));
        reachable.add(sum.subtract(amount));
      }
    }
    return reachable.stream().anyMatch(sum -> near(sum, difference));
  }

  /** The amounts between two sums, which stand one above the other or in one row. */
  private Stream<BigDecimal> adjustments(int from, int to) {
    if (from < 0) {
      return Stream.of();
    }
    List<Candidate> sums =
        all.values().stream()
            .flatMap(List::stream)
            .filter(sum -> sum.rank() != Rank.UNCONFIRMED)
            .toList();
    if (from == to && from + 1 < lines.size()) {
      return lines.get(from + 1).pieces().stream()
          .flatMap(piece -> amounts.last(piece).stream())
          .filter(amount -> sums.stream().noneMatch(sum -> sum.number().compareTo(amount) == 0));
    }
    Set<Integer> sumLines = sums.stream().map(Candidate::line).collect(Collectors.toSet());
    return IntStream.range(from + 1, to)
        .filter(line -> !sumLines.contains(line))
        .boxed()
        .flatMap(line -> amounts.last(lines.get(line).last()).stream());
  }

  static boolean near(BigDecimal one, BigDecimal other) {
    return one.subtract(other).abs().compareTo(ROUNDING) <= 0;
  }
}
