package dev.lazaret.values;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One search of a text for values. What one pattern claims, the later ones no longer see, so the
 * digits of a date or an IBAN are never an amount as well.
 */
final class ValueScan {
  private static final char CLAIMED = '\n';

  private final NormalText normal;
  private final boolean source;
  private final StringBuilder rest;
  private final List<FoundValue> found = new ArrayList<>();

  /** A {@code source} gives every value that it could be read to hold, however small. */
  ValueScan(NormalText normal, boolean source) {
    this.normal = normal;
    this.source = source;
    rest = new StringBuilder(normal.text());
  }

  boolean isSource() {
    return source;
  }

  /** The text, with line ends in place of what is claimed. */
  CharSequence rest() {
    return rest;
  }

  /** A match as it was written. */
  String written(MatchResult match) {
    return normal.original(match.start(), match.end());
  }

  void each(Pattern pattern, Consumer<MatchResult> read) {
    for (Matcher match = pattern.matcher(rest.toString()); match.find(); ) {
      read.accept(match);
    }
  }

  void claim(ValueKind kind, int start, int end, Set<String> readings, Set<String> qualifiers) {
    add(kind, start, end, readings, qualifiers);
    skip(start, end);
  }

  /** Adds a value, and leaves its text for later patterns too. */
  void add(ValueKind kind, int start, int end, Set<String> readings, Set<String> qualifiers) {
    found.add(
        new FoundValue(
            kind,
            normal.original(start, end),
            normal.start(start),
            normal.end(end),
            readings,
            qualifiers));
  }

  void skip(int start, int end) {
    for (int at = start; at < end; at++) {
      rest.setCharAt(at, CLAIMED);
    }
  }

  List<FoundValue> found() {
    return found.stream().sorted(Comparator.comparingInt(FoundValue::start)).toList();
  }
}
