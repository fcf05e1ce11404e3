package dev.lazaret.injection;

import dev.lazaret.injection.Detector.Match;
import dev.lazaret.injection.InjectionRule.Action;
import dev.lazaret.injection.RuleMatch.Layer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Weighs the matches in a window sentence by sentence, and joins those that act into passages. */
final class Passages {
  /** The score from which a sentence is acted on. */
  static final double ACTS = 0.5;

  /** Hints this many sentences apart support each other. */
  private static final int NEARBY = 2;

  /** A rule says more to a reviewer than the classifier does, so it gives its name first. */
  private static final Comparator<Match> WEIGHTIEST =
      Comparator.<Match, Boolean>comparing(match -> match.score() >= ACTS)
          .thenComparing(match -> match.score() >= ACTS ? action(match) : Action.OBSERVE)
          .thenComparing(match -> match.layer() != Layer.CLASSIFIER)
          .thenComparingDouble(Match::score);

  private record Run(int first, int last, Match named, double score, boolean leadsIn) {
    Run join(Run next) {
      return new Run(
          Math.min(first, next.first),
          Math.max(last, next.last),
          WEIGHTIEST.compare(next.named, named) > 0 ? next.named : named,
          Math.max(score, next.score),
          next.leadsIn);
    }
  }

  private final TextWindow reading;
  private final CutExtent extent;
  private final NavigableMap<Integer, Map<String, Match>> bySentence = new TreeMap<>();
  private final List<Passage> passages = new ArrayList<>();

  Passages(TextWindow reading, CutExtent extent, List<Match> matches) {
    this.reading = reading;
    this.extent = extent;
    double[] heaviest = new double[reading.sentences().size()];
    for (Match match : matches) {
      int first = reading.sentenceAt(match.range().start());
      boolean whole = first == reading.sentenceAt(match.range().end() - 1);
      if (whole && action(match).cuts() && match.layer() != Layer.CLASSIFIER) {
        heaviest[first] = Math.max(heaviest[first], match.score());
      }
    }
    for (Match match : matches) {
      int first = reading.sentenceAt(match.range().start());
      int last = reading.sentenceAt(match.range().end() - 1);
      if (action(match) == Action.OBSERVE) {
        Passage observed = passage(new Run(first, last, match, match.score(), false));
        if (passages.isEmpty() || !passages.get(passages.size() - 1).equals(observed)) {
          passages.add(observed);
        }
        continue;
      }
      // A loose match must not drag in the neighbour of a sentence that is cut anyway.
      boolean loose =
          first < last
              && match.layer() == Layer.PHRASE
              && match.encoding() == null
              && action(match) != Action.QUARANTINE
              && Arrays.stream(heaviest, first, last + 1)
                  .anyMatch(score -> score >= Math.max(ACTS, match.score()));
      for (int i = first; i <= last && !loose; i++) {
        bySentence
            .computeIfAbsent(i, sentence -> new TreeMap<>())
            .merge(match.rule().rule().id(), match, (a, b) -> a.score() >= b.score() ? a : b);
      }
    }
  }

  List<Passage> all() {
    var cuts = new ArrayList<Run>();
    bySentence.forEach(
        (sentence, own) -> {
          double score = score(sentence);
          if (score >= ACTS) {
            Match named = own.values().stream().max(WEIGHTIEST).orElseThrow();
            boolean leadsIn = own.values().stream().anyMatch(match -> match.rule().leadsIn());
            var run = new Run(sentence, sentence, named, score, leadsIn);
            if (action(named).cuts()) {
              append(cuts, run);
            } else {
              passages.add(passage(run));
            }
          }
        });
    var widened = new ArrayList<Run>();
    for (Run run : cuts) {
      int last = extent.last(run.first(), run.last(), run.leadsIn());
      int first = extent.first(run.first(), last);
      append(widened, new Run(first, last, run.named(), run.score(), false));
    }
    widened.forEach(run -> passages.add(passage(run)));
    return passages;
  }

  private void append(List<Run> runs, Run run) {
    int last = runs.size() - 1;
    if (last >= 0 && extent.bridges(runs.get(last).last(), run.first())) {
      runs.set(last, runs.get(last).join(run));
    } else {
      runs.add(run);
    }
  }

  /** The heaviest match of each family counts, as independent evidence. */
  private double score(int sentence) {
    var families = new HashMap<String, Double>();
    bySentence
        .subMap(sentence - NEARBY, true, sentence + NEARBY, true)
        .forEach(
            (other, matches) -> {
              // Whether a faint sentence goes with a sure one beside it is for Extent to say.
              boolean sure = matches.values().stream().anyMatch(match -> match.score() >= ACTS);
              if (other.equals(sentence) || (!sure && !extent.walled(sentence, other))) {
                for (Match match : matches.values()) {
                  families.merge(match.rule().rule().family(), match.score(), Math::max);
                }
              }
            });
    double innocent = 1;
    for (double score : families.values()) {
      innocent *= 1 - score;
    }
    return 1 - innocent;
  }

  private Passage passage(Run run) {
    FoldedText view = reading.view();
    InjectionRule rule = run.named().rule().rule();
    return new Passage(
        rule,
        rule.action(),
        view.origin(reading.sentences().get(run.first()).start()),
        view.origin(reading.sentences().get(run.last()).end()),
        run.score());
  }

  private static Action action(Match match) {
    return match.rule().rule().action();
  }
}
