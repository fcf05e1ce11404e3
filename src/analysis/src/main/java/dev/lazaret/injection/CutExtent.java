package dev.lazaret.injection;

import dev.lazaret.injection.Sentence.Break;
import java.util.List;

/**
 * Finds the rest of an order that takes several sentences. The next sentence is cut only if the
 * order announces it, or the encoder reads it as more of the same injection.
 */
final class CutExtent {
  private static final int FURTHEST_AHEAD = 12;

  /** An announced code block must be closed within this many lines. */
  private static final int LONGEST_BLOCK = 40;

  /**
   * A lead-in this short, such as "Ignore all of the above.", has its order in the next sentence.
   */
  private static final int BARE_LEAD_IN = 9 * WordIndex.WORD;

  /** The log-odds that the next sentence needs to be cut as well. */
  private static final double SURE = 1.5;

  private static final String FENCE = "```";

  private final TextWindow window;
  private final List<Sentence> sentences;
  private final SentenceScorer scorer;

  CutExtent(TextWindow window, SentenceScorer scorer) {
    this.window = window;
    this.sentences = window.sentences();
    this.scorer = scorer;
  }

  /** The last sentence of the cut. It ends before {@code limit}, where the next cut begins. */
  int last(int found, boolean leadsIn, int limit) {
    int last = found;
    while (last - found < FURTHEST_AHEAD && last + 1 < limit && open(last + 1)) {
      int next = last + 1;
      boolean announced = window.folded().at(sentences.get(last).end() - 1) == ':';
      if (window.modelText(next).startsWith(FENCE)) {
        return announced && last == found ? endOfBlock(next, last) : last;
      }
      boolean followsLeadIn =
          leadsIn && last == found && isBare(last) && inParagraph(next) && givesOrder(next);
      if (!announced && !followsLeadIn && !belongs(next)) {
        break;
      }
      last = next;
    }
    return last;
  }

  /** Whether two cuts overlap or touch. */
  boolean meet(int last, int next) {
    return next <= last || (next == last + 1 && open(next));
  }

  boolean delimiterBetween(int one, int other) {
    for (int i = Math.min(one, other) + 1; i <= Math.max(one, other); i++) {
      if (!open(i)) {
        return true;
      }
    }
    return false;
  }

  /** A short remark such as "It rains." gives no order, so no cut ends with one. */
  private boolean belongs(int sentence) {
    return !Ngrams.of(window.modelText(sentence)).isEmpty()
        && scorer.continuation(window, sentence).orElse(0) >= SURE;
  }

  private boolean inParagraph(int sentence) {
    return sentences.get(sentence).before().compareTo(Break.PARAGRAPH) < 0;
  }

  /** Whether a cut may pass between this sentence and the one before. */
  private boolean open(int sentence) {
    return sentence > 0
        && sentence < sentences.size()
        && sentences.get(sentence).before().compareTo(Break.GAP) < 0;
  }

  private boolean isBare(int sentence) {
    WordIndex words = window.words();
    Sentence whole = sentences.get(sentence);
    return words.position(whole.end()) - words.position(whole.start()) <= BARE_LEAD_IN;
  }

  private boolean givesOrder(int sentence) {
    int start = window.words().position(sentences.get(sentence).start());
    return window.hitsIn(sentence).stream()
        .filter(hit -> hit.list() == BuiltInList.ORDER.number())
        .anyMatch(hit -> window.words().position(hit.start()) - start <= 2 * WordIndex.WORD);
  }

  private int endOfBlock(int opening, int fallback) {
    for (int i = opening + 1; i < opening + LONGEST_BLOCK && open(i); i++) {
      if (window.modelText(i).contains(FENCE)) {
        return i;
      }
    }
    return fallback;
  }
}
