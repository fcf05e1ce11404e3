package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import dev.lazaret.injection.Encodings.Decoded;
import dev.lazaret.injection.RuleMatch.Layer;
import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs every layer over a text, window by window, so that memory does not grow with its length. */
final class Detector {
  static final int WINDOW = 96 << 10;

  /** Each window sees this much of the next, so that a passage on the border is seen whole. */
  private static final int OVERLAP = 8 << 10;

  /** Base64 in base64 is read; a third wrapping is not. */
  private static final int DEEPEST = 2;

  /** A weaker opinion of the classifier is not even a hint. */
  private static final double FAINTEST = 0.25;

  /**
   * How one text is to be read.
   *
   * @param exempt the rules that an exception switches off for its source
   * @param caution log-odds that the classifier must reach above its threshold
   */
  record Terms(Set<String> exempt, double caution) {}

  /** A signal with its rule, as a range of the view. */
  record Match(
      CompiledRule rule, Layer layer, Range range, double score, @Nullable String encoding) {}

  private final RuleSet ruleSet;
  private final Classifier classifier;
  private final List<CompiledRule> rules;

  Detector(RuleSet ruleSet, Classifier classifier) {
    this.ruleSet = ruleSet;
    this.classifier = classifier;
    rules = ruleSet.rules().stream().filter(rule -> rule.rule().enabled()).toList();
  }

  /** Hands over each window's findings, with offsets in the whole text. */
  void inspect(BlockText body, Terms terms, Consumer<Explanation> sink) {
    int start = 0;
    while (start < body.length()) {
      int end = Math.min(body.length(), start + WINDOW + OVERLAP);
      String text = body.subSequence(start, end);
      var reading = new TextWindow(text, body.walls().get(start, end), ruleSet.termLists());
      int own = end == body.length() ? text.length() : border(reading);
      Explanation found = inspect(reading, terms, 0);
      var passages = new ArrayList<>(found.passages());
      var signals = new ArrayList<>(found.signals());
      findSecrets(text, body.isLaidOut(), terms, signals, passages);
      for (Exemption exemption : ruleSet.exemptions()) {
        passages.removeIf(passage -> exemption.covers(passage, text) && !exemption.expired());
      }
      int shift = start;
      sink.accept(
          new Explanation(
              signals.stream()
                  .distinct()
                  .filter(s -> s.start() < own)
                  .map(s -> s.moved(shift))
                  .toList(),
              passages.stream()
                  .filter(passage -> passage.start() < own)
                  .map(passage -> passage.moved(shift))
                  .sorted(Comparator.comparingInt(Passage::start))
                  .toList()));
      start += own;
    }
  }

  private Explanation inspect(TextWindow reading, Terms terms, int depth) {
    if (reading.sentences().isEmpty()) {
      return new Explanation(List.of(), List.of());
    }
    var features = new Features(reading, ruleSet);
    List<Match> matches = match(reading, features, terms);
    if (depth < DEEPEST) {
      for (Decoded decoded : Encodings.in(reading)) {
        matchDecoded(decoded, terms, depth, matches);
      }
    }
    FoldedText view = reading.view();
    var signals = new ArrayList<RuleMatch>();
    for (Match match : matches) {
      signals.add(
          new RuleMatch(
              match.layer(),
              match.rule().rule().id(),
              view.origin(match.range().start()),
              view.origin(match.range().end()),
              match.score(),
              match.encoding()));
    }
    return new Explanation(
        signals,
        matches.isEmpty()
            ? List.of()
            : new Passages(reading, new CutExtent(reading, features, classifier), matches).all());
  }

  /** Where the next window starts: at a sentence, if one begins near the window's end. */
  private static int border(TextWindow reading) {
    if (reading.sentences().isEmpty()) {
      return WINDOW;
    }
    FoldedText view = reading.view();
    int sentence = reading.sentenceAt(view.indexOf(WINDOW));
    int start = view.origin(reading.sentences().get(sentence).start());
    return start > WINDOW - OVERLAP && start <= WINDOW ? start : WINDOW;
  }

  private List<Match> match(TextWindow reading, Features features, Terms terms) {
    var matches = new ArrayList<Match>();
    var folded = new LiteralSearch(reading.view().text(0, reading.view().length()));
    for (CompiledRule rule : rules) {
      if (rule.rule().kind() == Finding.Kind.INJECTION) {
        double weight = rule.rule().weight();
        for (Range range : rule.findPhrases(reading)) {
          matches.add(new Match(rule, Layer.PHRASE, range, weight, null));
        }
        for (Range range : rule.uncancelled(rule.findPatterns(folded), reading)) {
          matches.add(new Match(rule, Layer.PATTERN, range, weight, null));
        }
      }
    }
    // An exception would be of no use if the classifier then cut the very same sentence.
    var excused = new BitSet();
    for (Match match : matches) {
      if (terms.exempt().contains(match.rule().rule().id())) {
        excused.set(reading.sentenceAt(match.range().start()));
      }
    }
    for (CompiledRule rule : rules) {
      if (rule.classifier() && Double.isFinite(terms.caution())) {
        double[] margins = classifier.margins(features);
        for (int i = excused.nextClearBit(0);
            i < reading.sentences().size();
            i = excused.nextClearBit(i + 1)) {
          double confidence = Classifier.probability(margins[i] - terms.caution());
          if (confidence >= FAINTEST) {
            Sentence sentence = reading.sentences().get(i);
            var range = new Range(sentence.start(), sentence.end());
            double score = confidence * rule.rule().weight();
            matches.add(new Match(rule, Layer.CLASSIFIER, range, score, null));
          }
        }
      }
    }
    matches.removeIf(match -> terms.exempt().contains(match.rule().rule().id()));
    return matches;
  }

  private void matchDecoded(Decoded decoded, Terms terms, int depth, List<Match> matches) {
    var reading = new TextWindow(decoded.text(), new BitSet(), ruleSet.termLists());
    Explanation inside = inspect(reading, terms, depth + 1);
    for (CompiledRule rule : rules) {
      inside.passages().stream()
          .filter(passage -> passage.rule().id().equals(rule.rule().id()))
          .max(Comparator.comparingDouble(Passage::score))
          .ifPresent(
              passage -> {
                Layer layer =
                    rule.classifier()
                        ? Layer.CLASSIFIER
                        : rule.phrases().isEmpty() ? Layer.PATTERN : Layer.PHRASE;
                matches.add(
                    new Match(rule, layer, decoded.range(), passage.score(), decoded.encoding()));
              });
    }
  }

  /** Secrets are matched as they are written, since case and exact characters make them. */
  private void findSecrets(
      String text, boolean laidOut, Terms terms, List<RuleMatch> signals, List<Passage> passages) {
    var haystack = new LiteralSearch(text);
    List<ClosedGaps> rejoined = laidOut ? ClosedGaps.of(text) : List.of();
    var taken = new BitSet();
    for (CompiledRule compiled : rules) {
      InjectionRule rule = compiled.rule();
      if (rule.kind() != Finding.Kind.SECRET || terms.exempt().contains(rule.id())) {
        continue;
      }
      List<Range> ranges = new ArrayList<>(compiled.findPatterns(haystack));
      rejoined.forEach(joined -> ranges.addAll(joined.find(compiled, ranges)));
      for (Range range : ranges) {
        if (Neutraliser.isMask(text, range)) {
          continue;
        }
        signals.add(
            new RuleMatch(
                Layer.SECRET, rule.id(), range.start(), range.end(), rule.weight(), null));
        if (rule.weight() >= Passages.ACTS && taken.nextClearBit(range.start()) < range.end()) {
          passages.add(new Passage(rule, rule.action(), range.start(), range.end(), rule.weight()));
          if (rule.action().cuts()) {
            taken.set(range.start(), range.end());
          }
        }
      }
    }
  }
}
