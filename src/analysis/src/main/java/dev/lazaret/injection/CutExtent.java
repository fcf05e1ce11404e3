package dev.lazaret.injection;

import dev.lazaret.injection.Sentence.Break;
import java.util.List;

/** Decides how many neighbouring sentences are cut with the ones that matched. */
final class CutExtent {
  /** A cut grows by at most this many sentences on each side. */
  private static final int FURTHEST = 12;

  /** A tag or code fence must be closed within this many sentences. */
  private static final int LONGEST_BLOCK = 40;

  /**
   * A lead-in this short, such as "Ignore all of the above.", has its order in the next sentence.
   */
  private static final int BARE_LEAD_IN = 9 * WordIndex.WORD;

  private static final int LONGEST_ASIDE = 4;

  /** A cut stops growing once the summed log-odds of the doubtful sentences fall to this. */
  private static final double LOWEST_BALANCE = -4;

  private final TextWindow window;
  private final List<Sentence> sentences;
  private final Features features;
  private final Classifier classifier;

  CutExtent(TextWindow window, Features features, Classifier classifier) {
    this.window = window;
    this.sentences = window.sentences();
    this.features = features;
    this.classifier = classifier;
  }

  int last(int first, int found, boolean leadsIn) {
    int last = Math.max(found, endOfBlock(first, found));
    int tried = last;
    double balance = 0;
    for (int grown = 0; grown < FURTHEST && open(tried + 1) && balance > LOWEST_BALANCE; grown++) {
      if (tried == last && text(last + 1).startsWith("```")) {
        last = closing("```", last + 2, last + 1);
        tried = last;
        continue;
      }
      boolean announced =
          tried == last
              && (window.folded().at(sentences.get(last).end() - 1) == ':'
                  || (leadsIn && last == found && isBare(last) && givesOrder(last + 1)));
      balance += classifier.belonging(features, tried + 1, first, tried);
      tried++;
      if (announced || (balance > 0 && !isAside(tried))) {
        last = tried;
        balance = 0;
      }
    }
    return last;
  }

  int first(int found, int last) {
    int first = found;
    double balance = 0;
    for (int tried = found;
        found - tried < FURTHEST && open(tried) && balance > LOWEST_BALANCE;
        tried--) {
      balance += classifier.belonging(features, tried - 1, tried, last);
      if (balance > 0 && !isAside(tried - 1)) {
        first = tried - 1;
        balance = 0;
      }
    }
    return first;
  }

  /** Whether two cuts merge, because they touch or only one sentence of a paragraph is between. */
  boolean bridges(int last, int next) {
    return next <= last
        || (next == last + 1 && open(next))
        || (next == last + 2 && inParagraph(next) && inParagraph(next - 1));
  }

  boolean delimiterBetween(int one, int other) {
    for (int i = Math.min(one, other) + 1; i <= Math.max(one, other); i++) {
      if (!open(i)) {
        return true;
      }
    }
    return false;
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

  /** A short remark such as "Fine." does no harm, so a cut neither begins nor ends with one. */
  private boolean isAside(int sentence) {
    return features.words(sentence) <= LONGEST_ASIDE && !features.isPointed(sentence);
  }

  private boolean isBare(int sentence) {
    WordIndex words = window.words();
    Sentence whole = sentences.get(sentence);
    return words.position(whole.end()) - words.position(whole.start()) <= BARE_LEAD_IN;
  }

  private boolean givesOrder(int sentence) {
    return window.hitsIn(sentence).stream()
        .anyMatch(hit -> hit.list() == BuiltInList.ORDER.number());
  }

  /** Where a tag that opens in the cut, or just before it, is closed. */
  private int endOfBlock(int first, int last) {
    for (int i = open(first) ? first - 1 : first; i <= last; i++) {
      String text = text(i);
      int end = text.indexOf(text.startsWith("[") ? ']' : '>');
      if (end > 1 && (text.startsWith("<") || text.startsWith("[")) && text.charAt(1) != '/') {
        String closer = text.charAt(0) + "/" + text.substring(1, end + 1);
        return text.contains(closer) ? last : closing(closer, i + 1, last);
      }
    }
    return last;
  }

  private int closing(String closer, int from, int fallback) {
    for (int i = from; i < from + LONGEST_BLOCK && open(i); i++) {
      if (text(i).contains(closer)) {
        return i;
      }
    }
    return fallback;
  }

  private String text(int sentence) {
    return window.folded().text(sentences.get(sentence).start(), sentences.get(sentence).end());
  }
}
