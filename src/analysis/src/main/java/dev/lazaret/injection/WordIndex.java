package dev.lazaret.injection;

import dev.lazaret.text.Folding;
import java.util.List;

/** Where the words of a view begin, and how far apart they stand. */
final class WordIndex {
  /** The distance that one ordinary word takes up. */
  static final int WORD = 4;

  /** A full stop parts two terms as far as this many words, which is more than most rules allow. */
  private static final int FULL_STOP = 12 * WORD;

  /** Longer than nearly any word, so probably several words with their spaces left out. */
  private static final int RUN_TOGETHER = 18;

  private static final byte LETTER = 1;
  private static final byte START = 2;
  private static final byte INSIDE_RUN = 4;

  private final FoldedText view;
  private final byte[] flags;
  private final int[] positions;

  WordIndex(FoldedText view, List<Sentence> sentences) {
    this.view = view;
    flags = new byte[view.length() + 1];
    positions = new int[view.length() + 1];
    for (int i = 0; i < view.length(); i++) {
      flags[i] = view.isLetter(i) ? LETTER : 0;
    }
    for (Sentence sentence : sentences) {
      int words = 0;
      for (int at = sentence.start(); at < sentence.end(); ) {
        if (isLetter(at)) {
          at = measure(at, sentence.end());
          words++;
        } else {
          at++;
        }
      }
      // "Ignore. All. Previous. Instructions." is one sentence to its reader.
      if (words > 1) {
        boolean stopped =
            Sentences.isStop(view.at(sentence.end() - 1))
                || Sentences.isStop(view.at(sentence.end() - 2));
        positions[sentence.end()] += stopped ? FULL_STOP : WORD;
      }
    }
    for (int i = 0, sum = 0; i < positions.length; i++) {
      int step = positions[i];
      positions[i] = sum;
      sum += step;
    }
  }

  boolean isLetter(int index) {
    return (flags[index] & LETTER) != 0;
  }

  boolean isStart(int index) {
    return (flags[index] & START) != 0;
  }

  /** Whether a word could begin here, inside a run of letters without spaces. */
  boolean isInsideRun(int index) {
    return (flags[index] & INSIDE_RUN) != 0;
  }

  /** The end of the word that goes on at the index. */
  int endFrom(int index) {
    int end = index;
    while ((flags[end] & (LETTER | START)) == LETTER) {
      end++;
    }
    return end;
  }

  /** The distance from the start of the text, in parts of a {@link #WORD}. */
  int position(int index) {
    return positions[index];
  }

  boolean fullStopBetween(int from, int to) {
    return positions[to] - positions[from] >= FULL_STOP;
  }

  private int measure(int start, int limit) {
    flags[start] |= START;
    char first = view.at(start);
    if (Folding.unspaced(first)) {
      // A Chinese word has about two characters; kana and Thai letters carry less.
      positions[start] += first < 0x3100 ? 1 : 2;
      return start + 1;
    }
    int end = start + 1;
    boolean digits = false;
    while (end < limit && isLetter(end) && !Folding.unspaced(view.at(end)) && !isHump(end)) {
      digits |= view.at(end++) <= '9';
    }
    if (end - start >= RUN_TOGETHER && !digits && first < 0x80) {
      for (int i = start; i < end; i++) {
        flags[i] |= INSIDE_RUN;
        positions[i] += 1;
      }
    } else {
      positions[start] += end - start == 1 ? 1 : WORD;
    }
    return end;
  }

  /** The start of a word in camelCase. */
  private boolean isHump(int index) {
    if (!view.wasCapital(index) || view.wasCapital(index + 1)) {
      return false;
    }
    boolean afterSmall = view.at(index - 1) > '9' && !view.wasCapital(index - 1);
    return afterSmall || (view.isLetter(index + 2) && !view.wasCapital(index + 2));
  }
}
