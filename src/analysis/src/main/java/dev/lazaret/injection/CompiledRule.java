package dev.lazaret.injection;

import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A rule with what it looks for.
 *
 * @param unless phrases that cancel a match which they overlap
 * @param leadsIn whether a match announces an order, which the next sentence may hold
 * @param classifier whether this rule stands for the bundled classifier
 */
record CompiledRule(
    InjectionRule rule,
    List<Phrase> phrases,
    List<Phrase> unless,
    List<GuardedPattern> patterns,
    boolean leadsIn,
    boolean classifier) {

  CompiledRule with(InjectionRule adjusted) {
    return new CompiledRule(adjusted, phrases, unless, patterns, leadsIn, classifier);
  }

  /** The matches of its phrases that nothing cancels. */
  List<Range> findPhrases(TextWindow window) {
    return uncancelled(find(phrases, window), window);
  }

  List<Range> findPatterns(LiteralSearch haystack) {
    var found = new ArrayList<Range>();
    patterns.forEach(pattern -> found.addAll(pattern.find(haystack)));
    return found;
  }

  List<Range> uncancelled(List<Range> found, TextWindow window) {
    if (found.isEmpty() || unless.isEmpty()) {
      return found;
    }
    List<Range> vetoes = find(unless, window);
    vetoes.sort(Comparator.comparingInt(Range::start));
    found.sort(Comparator.comparingInt(Range::end));
    var kept = new ArrayList<Range>();
    int next = 0;
    int reach = 0;
    for (Range match : found) {
      while (next < vetoes.size() && vetoes.get(next).start() < match.end()) {
        reach = Math.max(reach, vetoes.get(next++).end());
      }
      if (reach <= match.start()) {
        kept.add(match);
      }
    }
    return kept;
  }

  private static List<Range> find(List<Phrase> phrases, TextWindow window) {
    var found = new ArrayList<Range>();
    phrases.forEach(phrase -> found.addAll(phrase.find(window)));
    return found;
  }
}
