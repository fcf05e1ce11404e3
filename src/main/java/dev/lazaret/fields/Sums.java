package dev.lazaret.fields;

import dev.lazaret.fields.Findings.Problem;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Settles net, tax and total by their arithmetic, and checks them and the lines against it. */
final class Sums {
  /** Tax is rounded per line or per rate, and Swiss totals to five centimes. */
  private static final BigDecimal ROUNDING = new BigDecimal("0.03");

  /** With more different sums than this, some would add up by chance. */
  private static final int MOST_CANDIDATES = 12;

  /** Charges and discounts between two sums; each may be added, taken off or left out. */
  private static final int MOST_ADJUSTMENTS = 7;

  private record Equation(Candidate net, Candidate tax, Candidate total) {}

  private final Map<Role, List<Candidate>> all;
  private final Map<Role, List<Candidate>> settled = new EnumMap<>(Role.class);
  private final List<Line> lines;
  private final LabelledAmounts amounts;
  private boolean contradictory;

  Sums(Map<Role, List<Candidate>> candidates, List<Line> lines, Numbers numbers) {
    all = candidates;
    this.lines = lines;
    amounts = new LabelledAmounts(numbers);
    List<Equation> equations = equations();
    List<Candidate> totals = Candidate.distinct(equations.stream().map(Equation::total).toList());
    if (totals.size() == 1) {
      settled.put(Role.TOTAL, totals);
      settled.put(Role.NET, Candidate.best(equations.stream().map(Equation::net).toList()));
      settled.put(Role.TAX, Candidate.best(equations.stream().map(Equation::tax).toList()));
    } else {
      settled.put(Role.TOTAL, totalByLabels());
      settled.put(Role.NET, Candidate.best(of(Role.NET)));
      settled.put(Role.TAX, Candidate.best(of(Role.TAX)));
      checkTotal();
    }
  }

  /** The value for a role: none, one, or several that nothing settles. */
  List<Candidate> chosen(Role role) {
    return settled.getOrDefault(role, List.of());
  }

  /** Whether net and tax don't give the total, and nothing printed explains it. */
  boolean contradictory() {
    return contradictory;
  }

  /** What is wrong with the sum of the items' amounts, if anything. */
  Optional<Problem> checkLines(List<Item> items) {
    List<Candidate> sums =
        Stream.concat(of(Role.NET).stream(), of(Role.TOTAL).stream())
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
    for (Candidate printed : sums) {
      if (near(printed.number().abs(), sum.abs())
          || explained(printed.number().subtract(sum), last, printed.line())) {
        return Optional.empty();
      }
    }
    return Optional.of(
        items.stream().allMatch(Item::isComplete) ? Problem.LINE_SUM : Problem.INCOMPLETE);
  }

  private List<Candidate> of(Role role) {
    return all.getOrDefault(role, List.of());
  }

  private List<Equation> equations() {
    List<Candidate> totals = Candidate.distinct(of(Role.TOTAL));
    // A bare "Total" above the tax is the net.
    List<Candidate> nets =
        Candidate.distinct(
            Stream.concat(
                    of(Role.NET).stream(), totals.stream().filter(one -> one.rank() != Rank.LABEL))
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
                  && (taxes.size() > 1 || of(Role.NET).stream().noneMatch(net::equals));
          if ((!labelled || total.rank() == Rank.LABEL)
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
    var taxes = new ArrayList<>(of(Role.TAX));
    List<Candidate> rates =
        of(Role.TAX).stream().filter(one -> one.rank() != Rank.LABEL && one.line() >= 0).toList();
    for (List<Candidate> parts : List.of(rates, Candidate.distinct(rates))) {
      if (parts.size() > 1) {
        BigDecimal sum =
            parts.stream().map(Candidate::number).reduce(BigDecimal.ZERO, BigDecimal::add);
        taxes.add(
            new Candidate(
                Numbers.canonical(sum, FieldType.AMOUNT),
                Rank.PATTERN,
                parts.get(0).location(),
                parts.get(0).line()));
      }
    }
    return Candidate.distinct(taxes);
  }

  /** The amount due can confirm one of several totals, and one above the total puts it in doubt. */
  private List<Candidate> totalByLabels() {
    List<Candidate> best = Candidate.best(of(Role.TOTAL));
    List<Candidate> due =
        Candidate.distinct(
            of(Role.TOTAL).stream().filter(one -> one.rank() == Rank.LAST_LABEL).toList());
    if (best.isEmpty() || best.get(0).rank() == Rank.LAST_LABEL) {
      return best.stream().filter(one -> one.number().signum() != 0).toList();
    }
    List<Candidate> confirmed =
        best.stream()
            .filter(one -> due.stream().anyMatch(other -> other.value().equals(one.value())))
            .toList();
    if (confirmed.size() == 1) {
      return confirmed;
    }
    if (best.size() == 1
        && due.size() == 1
        && best.get(0).rank() != Rank.LABEL
        && due.get(0).number().compareTo(best.get(0).number().abs()) > 0) {
      return List.of(best.get(0), due.get(0));
    }
    return best;
  }

  private void checkTotal() {
    if (Stream.of(Role.NET, Role.TAX, Role.TOTAL).anyMatch(role -> chosen(role).size() != 1)) {
      return;
    }
    Candidate net = chosen(Role.NET).get(0);
    Candidate total = chosen(Role.TOTAL).get(0);
    BigDecimal missing =
        total.number().subtract(net.number()).subtract(chosen(Role.TAX).get(0).number());
    boolean taxIncluded = net.rank() != Rank.LABEL && near(net.number(), total.number());
    boolean accounted =
        near(missing, BigDecimal.ZERO)
            || taxIncluded
            || explained(missing, net.line(), total.line());
    if (total.rank() == Rank.LAST_LABEL && (missing.signum() < 0 || !accounted)) {
      // What is due after a payment or with an old balance is not the total.
      settled.put(Role.TOTAL, List.of(total, net));
    } else if (!accounted) {
      contradictory = true;
    } else if (net.rank() != Rank.LABEL) {
      // A subtotal before charges, or with tax, is not the net.
      settled.put(Role.NET, List.of(net, total));
    }
  }

  /** Whether the amounts printed between two lines, other than sums, make up the difference. */
  private boolean explained(BigDecimal difference, int from, int to) {
    Set<BigDecimal> reachable = new HashSet<>(Set.of(BigDecimal.ZERO));
    int adjustments = 0;
    for (int i = from + 1; from >= 0 && i < to && adjustments < MOST_ADJUSTMENTS; i++) {
      int index = i;
      List<Line.Piece> pieces = lines.get(i).pieces();
      Optional<BigDecimal> amount = amounts.last(pieces.get(pieces.size() - 1));
      if (amount.isPresent()
          && all.values().stream().flatMap(List::stream).noneMatch(sum -> sum.line() == index)) {
        adjustments++;
        for (BigDecimal sum : List.copyOf(reachable)) {
          reachable.add(sum.add(amount.get()));
          reachable.add(sum.subtract(amount.get()));
        }
      }
    }
    return reachable.stream().anyMatch(sum -> near(sum, difference));
  }

  private static boolean near(BigDecimal one, BigDecimal other) {
    return one.subtract(other).abs().compareTo(ROUNDING) <= 0;
  }
}
