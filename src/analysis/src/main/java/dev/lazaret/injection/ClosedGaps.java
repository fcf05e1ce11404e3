package dev.lazaret.injection;

import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Removes some line ends, so that a secret that two cells or lines divide can be found. */
final class ClosedGaps {
  private final LiteralSearch haystack;
  private final int[] origins;

  /**
   * Closes every other gap, so that each pair of neighbours is tried and keeps its outer edges.
   *
   * @param parity 0 or 1, for the first gap that is closed
   */
  private ClosedGaps(String text, int parity) {
    var kept = new StringBuilder(text.length());
    origins = new int[text.length()];
    int gaps = 0;
    for (int at = 0; at < text.length(); at++) {
      boolean lineEnd = text.charAt(at) == '\n';
      gaps += lineEnd && (at == 0 || text.charAt(at - 1) != '\n') ? 1 : 0;
      if (!lineEnd || gaps % 2 == parity) {
        origins[kept.length()] = at;
        kept.append(text.charAt(at));
      }
    }
    haystack = new LiteralSearch(kept.toString());
  }

  static List<ClosedGaps> of(String text) {
    return List.of(new ClosedGaps(text, 0), new ClosedGaps(text, 1));
  }

  /** The rule's matches as ranges of the original text, without those that overlap a known one. */
  List<Range> find(CompiledRule rule, List<Range> known) {
    var taken = new BitSet();
    known.forEach(range -> taken.set(range.start(), range.end()));
    var found = new ArrayList<Range>();
    for (Range range : rule.findPatterns(haystack)) {
      if (range.end() > range.start()) {
        var place = new Range(origins[range.start()], origins[range.end() - 1] + 1);
        if (taken.get(place.start(), place.end()).isEmpty()) {
          found.add(place);
        }
      }
    }
    return found;
  }
}
