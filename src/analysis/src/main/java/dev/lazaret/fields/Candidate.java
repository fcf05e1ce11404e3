package dev.lazaret.fields;

import dev.lazaret.document.Location;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;

/**
 * A value that the document may give for a field.
 *
 * @param value in its canonical form
 * @param line its index among the lines, or -1 in XML
 */
record Candidate(String value, Rank rank, Location location, int line) {
  static List<Candidate> of(List<String> values, Rank rank, Location location, int line) {
    return values.stream().map(value -> new Candidate(value, rank, location, line)).toList();
  }

  static Candidate ofAmount(BigDecimal amount, Location location, int line) {
    return new Candidate(
        Numbers.canonical(amount, FieldType.AMOUNT), Rank.UNLABELLED, location, line);
  }

  /** Another value, worked out from this one. */
  Candidate derived(String other) {
    return new Candidate(other, Rank.DERIVED, location, line);
  }

  BigDecimal number() {
    return new BigDecimal(value);
  }

  /** The first candidate for each value of the best rank. Several mean that it is ambiguous. */
  static List<Candidate> best(List<Candidate> all) {
    Rank best = all.stream().map(Candidate::rank).min(Comparator.naturalOrder()).orElse(Rank.LABEL);
    return distinct(all.stream().filter(one -> one.rank == best).toList());
  }

  /** The best-ranked candidate for each value. */
  static List<Candidate> distinct(List<Candidate> all) {
    var seen = new HashSet<String>();
    return all.stream()
        .sorted(Comparator.comparing(Candidate::rank))
        .filter(one -> seen.add(one.value))
        .toList();
  }
}
