package dev.lazaret.injection;

import dev.lazaret.text.Folding;
import java.util.List;

/** Records where the words of a folded text begin, and how far apart they are. */
final class WordIndex {
  /** The distance that one ordinary word takes up. */
  static final int WORD = 4;

  /** A full stop counts as this distance, which is more than most rules allow between terms. */
  private static final int FULL_STOP = 12 * WORD;

  /** A run of this many letters is probably several words without their spaces. */
  private static final int RUN_TOGETHER = 18;

  private static final byte LETTER = 1;
  private static final byte START = 2;
  private static final byte INSIDE_RUN = 4;

  private final FoldedText folded;
  private final byte[] flags;
  private final int[] positions;

  WordIndex(FoldedText folded, List<Sentence> sentences) {
    this.folded = folded;
    flags = new byte[folded.length() + 1];
    positions = new int[folded.length() + 1];
    for (int i = 0; i < folded.length(); i++) {
      flags[i] = folded.isLetter(i) ? LETTER : 0;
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
            Sentences.isStop(folded.at(sentence.end() - 1))
                || Sentences.isStop(folded.at(sentence.end() - 2));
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
    char first = folded.at(start);
    if (Folding.unspaced(first)) {
      // A Chinese word has about two characters; kana and Thai letters carry less.
      positions[start] += first < 0x3100 ? 1 : 2;
      return start + 1;
    }
    int end = start + 1;
    boolean digits = false;
    while (end < limit && isLetter(end) && !Folding.unspaced(folded.at(end)) && !isHump(end)) {
      digits |= folded.at(end++) <= '9';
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

  /** Whether a new word of a camelCase name starts here. */
  private boolean isHump(int index) {
    if (!folded.wasCapital(index) || folded.wasCapital(index + 1)) {
      return false;
    }
    boolean afterSmall = folded.at(index - 1) > '9' && !folded.wasCapital(index - 1);
    return afterSmall || (folded.isLetter(index + 2) && !folded.wasCapital(index + 2));
  }
}
