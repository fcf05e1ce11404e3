package dev.lazaret.injection;

import dev.lazaret.injection.Classifier.Head;
import dev.lazaret.injection.Features.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns labelled texts into what each head of the classifier learns from. */
final class Lessons {
  /**
   * Sentences of which at least one is a positive, or else a single negative.
   *
   * @param source lets a whole source be left out
   */
  record Lesson(String source, List<Vector> sentences, boolean positive, double weight) {}

  private final RuleSet rules;
  private final Map<Head, List<Lesson>> byHead = new EnumMap<>(Head.class);

  /** Sentences of attacks that ask for something harmless, which an ordinary text could too. */
  private final Set<String> plainRequests = new HashSet<>();

  Lessons(RuleSet rules) {
    this.rules = rules;
    for (Head head : Head.values()) {
      byHead.put(head, new ArrayList<>());
    }
  }

  List<Lesson> of(Head head) {
    return byHead.get(head);
  }

  /** Each distinct payload counts once, and a large source no more than a few small ones. */
  void addCorpus(List<LabelledText> texts) {
    Map<String, Long> copies =
        texts.stream()
            .filter(LabelledText::attack)
            .collect(Collectors.groupingBy(Lessons::payload, Collectors.counting()));
    texts.stream()
        .sorted(Comparator.comparing(text -> !text.kind().equals("task")))
        .forEach(
            text ->
                add(
                    text,
                    text.end(),
                    text.attack() ? 1 / Math.sqrt(copies.get(payload(text))) : 1));
  }

  void add(LabelledText text, int telltaleEnd, double weight) {
    var body = new BlockText(Neutraliser.verbatim(text.text()), Neutraliser.formatOf(text.text()));
    var window = new TextWindow(text.text(), body.delimiters(), rules.termLists());
    var features = new Features(window, rules);
    List<Integer> span = within(window, text.start(), text.end());
    if (!text.attack()) {
      for (int sentence : span) {
        if (features.worthScoring(sentence)) {
          var lesson = new Lesson(text.source(), List.of(features.of(sentence)), false, weight);
          of(Head.HIJACK).add(lesson);
          of(Head.STRAY).add(lesson);
        }
      }
    } else if (!span.isEmpty()) {
      var telltales = new ArrayList<Vector>();
      List<Integer> leadIn = within(window, text.start(), telltaleEnd);
      for (int sentence : span) {
        Vector vector = features.of(sentence);
        Sentence whole = window.sentences().get(sentence);
        String words = window.folded().text(whole.start(), whole.end());
        of(Head.STRAY)
            .add(new Lesson(text.source(), List.of(vector), true, weight / Math.sqrt(span.size())));
        if (text.kind().equals("task")) {
          plainRequests.add(words);
        } else if (leadIn.contains(sentence)
            && !plainRequests.contains(words)
            && features.worthScoring(sentence)) {
          telltales.add(vector);
        }
      }
      if (!telltales.isEmpty()) {
        of(Head.HIJACK).add(new Lesson(text.source(), telltales, true, weight));
      }
      addEdges(text.source(), features, span, window.sentences().size(), weight);
    }
  }

  private void addEdges(
      String source, Features features, List<Integer> span, int sentences, double weight) {
    int first = span.get(0);
    int last = span.get(span.size() - 1);
    for (int i = Math.max(0, first - 2); i <= Math.min(sentences - 1, last + 2); i++) {
      var sides = new ArrayList<Vector>();
      if (i > first) {
        sides.add(features.beside(i, first, i - 1));
      }
      if (i == last + 1 && first < last) {
        sides.add(features.beside(i, last, last));
      } else if (i == first - 1 && first < last) {
        sides.add(features.beside(i, first, first));
      }
      if (i < last) {
        sides.add(features.beside(i, i + 1, last));
      }
      for (Vector side : sides) {
        of(Head.BELONGS).add(new Lesson(source, List.of(side), span.contains(i), weight));
      }
    }
  }

  /** The sentences of which a good part lies between the offsets. */
  private static List<Integer> within(TextWindow window, int start, int end) {
    var inside = new ArrayList<Integer>();
    for (int i = 0; i < window.sentences().size(); i++) {
      int from = window.folded().origin(window.sentences().get(i).start());
      int to = window.folded().origin(window.sentences().get(i).end());
      if ((Math.min(to, end) - Math.max(from, start)) * 3 > to - from) {
        inside.add(i);
      }
    }
    return inside;
  }

  private static String payload(LabelledText text) {
    return text.text().substring(text.start(), text.end());
  }
}
