package dev.lazaret.values;

import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One search of a text for values. What one pattern claims, the later ones no longer see, so the
 * digits of a date or an IBAN are never an amount as well.
 */
final class ValueScan {
  private static final char CLAIMED = '\n';

  /** The words of a value, as in "14 de septiembre", lie this close to one of its digits. */
  private static final int REACH = 20;

  private final List<Range> nearDigits;
  private final List<Range> nearDots;
  private final NormalText normal;
  private final boolean source;
  private final StringBuilder rest;
  private final List<FoundValue> found = new ArrayList<>();

  /** A {@code source} gives every value that it could be read to hold, however small. */
  ValueScan(NormalText normal, boolean source) {
    this.normal = normal;
    this.source = source;
    String text = normal.text();
    rest = new StringBuilder(text);
    nearDigits = near(text, at -> text.charAt(at) >= '0' && text.charAt(at) <= '9');
    nearDots = near(text, at -> joinsName(text, at));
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

  /** Reads each match of a pattern whose matches all hold a digit. */
  void each(Pattern pattern, Consumer<MatchResult> read) {
    each(pattern, nearDigits, read);
  }

  /** Reads each match of a pattern for addresses or links. */
  void eachDotted(Pattern pattern, Consumer<MatchResult> read) {
    each(pattern, nearDots, read);
  }

  private void each(Pattern pattern, List<Range> regions, Consumer<MatchResult> read) {
    if (regions.isEmpty()) {
      return;
    }
    Matcher match = pattern.matcher(rest.toString()).useTransparentBounds(true);
    for (Range region : regions) {
      for (match.region(region.start(), region.end()); match.find(); ) {
        read.accept(match);
      }
    }
  }

  /** The whole words around each index that passes a test. Patterns are slow on plain prose. */
  private static List<Range> near(String text, IntPredicate test) {
    List<Range> regions = new ArrayList<>();
    int start = 0;
    int end = 0;
    for (int at = 0; at < text.length(); at++) {
      if (test.test(at)) {
        int from = at - REACH;
        while (from > end && text.charAt(from) > ' ') {
          from--;
        }
        if (from > end) {
          regions.add(new Range(start, end));
          start = from;
        }
        end = Math.max(end, Math.min(text.length(), at + REACH));
        while (end < text.length() && text.charAt(end) > ' ') {
          end++;
        }
      }
    }
    regions.add(new Range(start, end));
    return regions.stream().filter(region -> region.end() > region.start()).toList();
  }

  /** Whether an address or a link may have this character: "@", "(at)", "//" or a dot in a name. */
  private static boolean joinsName(String text, int at) {
    return switch (text.charAt(at)) {
      case '@' -> true;
      case '[', '(' -> text.startsWith("at", at + 1) || text.startsWith("dot", at + 1);
      case '/' -> text.startsWith("/", at + 1);
      case '.' -> at + 1 < text.length() && Character.isLetter(text.charAt(at + 1));
      default -> false;
    };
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
