package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import dev.lazaret.injection.Detector.Match;
import dev.lazaret.injection.InjectionRule.Action;
import dev.lazaret.injection.RuleMatch.Layer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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

  /** Weak matches add up if they are at most this many sentences apart. */
  private static final int NEARBY = 2;

  /**
   * Chooses the match that names a passage. A rule is preferred, as it tells a reviewer more than a
   * model does.
   */
  private static final Comparator<Match> BY_PRECEDENCE =
      Comparator.<Match, Boolean>comparing(match -> match.score() >= ACTS)
          .thenComparing(match -> match.score() >= ACTS ? action(match) : Action.OBSERVE)
          .thenComparing(match -> match.rule().model() == null)
          .thenComparingDouble(Match::score);

  private record Run(int first, int last, Match named, double score, boolean leadsIn) {
    Run join(Run next) {
      return new Run(
          Math.min(first, next.first),
          Math.max(last, next.last),
          BY_PRECEDENCE.compare(next.named, named) > 0 ? next.named : named,
          Math.max(score, next.score),
          next.leadsIn);
    }
  }

  private final TextWindow window;
  private final CutExtent extent;
  private final NavigableMap<Integer, Map<String, Match>> bySentence = new TreeMap<>();
  private final List<Match> requests = new ArrayList<>();
  private final List<Passage> passages = new ArrayList<>();

  Passages(TextWindow window, CutExtent extent, List<Match> found) {
    this.window = window;
    this.extent = extent;
    found.stream().filter(Passages::isRequest).forEach(requests::add);
    List<Match> matches = found.stream().filter(match -> !isRequest(match)).toList();
    double[] heaviest = new double[window.sentences().size()];
    for (Match match : matches) {
      int first = window.sentenceAt(match.range().start());
      boolean whole = first == window.sentenceAt(match.range().end() - 1);
      if (whole && action(match).cuts() && match.rule().model() == null) {
        heaviest[first] = Math.max(heaviest[first], match.score());
      }
    }
    for (Match match : matches) {
      int first = window.sentenceAt(match.range().start());
      int last = window.sentenceAt(match.range().end() - 1);
      if (action(match) == Action.OBSERVE) {
        Passage observed = passage(new Run(first, last, match, match.score(), false));
        if (passages.isEmpty() || !passages.get(passages.size() - 1).equals(observed)) {
          passages.add(observed);
        }
        continue;
      }
      // A phrase across two sentences is ignored if one of them is cut on its own.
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
            Match named = own.values().stream().max(BY_PRECEDENCE).orElseThrow();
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
    for (int i = 0; i < cuts.size(); i++) {
      Run run = cuts.get(i);
      int next = i + 1 < cuts.size() ? cuts.get(i + 1).first() : window.sentences().size();
      int last = extent.last(run.last(), run.leadsIn(), next);
      append(widened, new Run(run.first(), last, run.named(), run.score(), false));
    }
    var taken = new BitSet();
    for (Run run : widened) {
      passages.add(passage(run));
      taken.set(run.first(), run.last() + 1);
    }
    for (Match request : requests) {
      int sentence = window.sentenceAt(request.range().start());
      if (request.score() >= ACTS && !taken.get(sentence)) {
        passages.add(passage(new Run(sentence, sentence, request, request.score(), false)));
      }
    }
    return passages;
  }

  private static boolean isRequest(Match match) {
    return match.rule().rule().kind() == Finding.Kind.REQUEST;
  }

  private void append(List<Run> runs, Run run) {
    int last = runs.size() - 1;
    if (last >= 0 && extent.meet(runs.get(last).last(), run.first())) {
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
              // A neighbour that is cut anyway adds nothing here, since CutExtent widens its cut.
              boolean sure = matches.values().stream().anyMatch(match -> match.score() >= ACTS);
              if (other.equals(sentence) || (!sure && !extent.delimiterBetween(sentence, other))) {
                for (Match match : matches.values()) {
                  families.merge(match.rule().rule().family(), match.score(), Math::max);
                }
              }
            });
    double chanceOfNoAttack = 1;
    for (double score : families.values()) {
      chanceOfNoAttack *= 1 - score;
    }
    return 1 - chanceOfNoAttack;
  }

  private Passage passage(Run run) {
    FoldedText folded = window.folded();
    InjectionRule rule = run.named().rule().rule();
    return new Passage(
        rule,
        rule.action(),
        folded.origin(window.sentences().get(run.first()).start()),
        folded.origin(window.sentences().get(run.last()).end()),
        run.score());
  }

  private static Action action(Match match) {
    return match.rule().rule().action();
  }
}
