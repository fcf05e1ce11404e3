package dev.lazaret.injection;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** One window of text, split into sentences and with its terms found. Every layer works on this. */
final class TextWindow {
  static final Comparator<TermMatch> BY_START = Comparator.comparingInt(TermMatch::start);

  private final FoldedText folded;
  private final List<Sentence> sentences;
  private final WordIndex words;
  private final List<List<TermMatch>> bySentence = new ArrayList<>();
  private final List<List<TermMatch>> byList;

  TextWindow(String text, BitSet delimiters, TermLists termLists) {
    folded = new FoldedText(text, delimiters);
    sentences = Sentences.of(folded);
    words = new WordIndex(folded, sentences);
    byList = new ArrayList<>(Collections.nCopies(termLists.size(), List.of()));
    var finder = new TermFinder(termLists, folded, words);
    for (Sentence sentence : sentences) {
      List<TermMatch> hits = TokenPatterns.in(folded, sentence);
      hits.addAll(finder.in(sentence));
      hits.sort(BY_START);
      bySentence.add(hits);
      for (TermMatch hit : hits) {
        if (byList.get(hit.list()).isEmpty()) {
          byList.set(hit.list(), new ArrayList<>());
        }
        byList.get(hit.list()).add(hit);
      }
    }
  }

  FoldedText folded() {
    return folded;
  }

  WordIndex words() {
    return words;
  }

  List<Sentence> sentences() {
    return sentences;
  }

  /** A sentence as the models read it. The added space keeps a tokenizer's control tokens out. */
  String modelText(int sentence) {
    Sentence range = sentences.get(sentence);
    return folded.text(range.start(), range.end()).replace('\n', ' ').replace("<", "< ");
  }

  List<TermMatch> hitsIn(int sentence) {
    return bySentence.get(sentence);
  }

  List<TermMatch> hitsOf(int list) {
    return byList.get(list);
  }

  /** The number of the last sentence that starts at or before this index of the folded text. */
  int sentenceAt(int index) {
    int low = 0;
    int high = sentences.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (sentences.get(middle).start() <= index) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
