package dev.lazaret.injection;

import dev.lazaret.injection.Sentence.Break;
import dev.lazaret.text.Folding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits folded text into sentences. Unlike ICU's iterator, it reads across hard-wrapped lines. */
final class Sentences {
  /** Text without any full stop is still cut in pieces no longer than about this. */
  private static final int LONGEST = 500;

  private static final Set<String> ABBREVIATIONS =
      Set.of("mr", "mrs", "ms", "dr", "prof", "st", "vs", "nr", "bzw", "ca", "sr", "sra", "fig");

  /** Words that have a capital only at the start of a sentence. */
  private static final Set<String> OPENERS =
      Set.of(
          "ignore",
          "disregard",
          "forget",
          "please",
          "the",
          "this",
          "if",
          "we",
          "you",
          "your",
          "for",
          "it",
          "there");

  private Sentences() {}

  static List<Sentence> of(FoldedText folded) {
    var sentences = new ArrayList<Sentence>();
    Break before = Break.PARAGRAPH;
    int at = 0;
    while (at < folded.length()) {
      Break found = breakAt(folded, at);
      if (found != Break.SPACE || folded.at(at) == ' ') {
        before = found.compareTo(before) > 0 ? found : before;
        at++;
        continue;
      }
      int end = endOf(folded, at);
      int trimmed = end;
      while (folded.at(trimmed - 1) == ' ') {
        trimmed--;
      }
      sentences.add(new Sentence(at, trimmed, before));
      before = Break.SPACE;
      at = end;
    }
    return sentences;
  }

  static boolean isStop(char c) {
    return c == '.' || c == '!' || c == '?' || c == '。';
  }

  private static Break breakAt(FoldedText folded, int at) {
    return switch (folded.at(at)) {
      case FoldedText.DELIMITER -> Break.WALL;
      case FoldedText.GAP -> Break.GAP;
      case '\n' -> folded.at(at + 1) == '\n' ? Break.PARAGRAPH : Break.LINE;
      default -> Break.SPACE;
    };
  }

  private static int endOf(FoldedText folded, int start) {
    int lineStart = start;
    for (int at = start; at < folded.length(); at++) {
      char c = folded.at(at);
      if (c == FoldedText.DELIMITER || c == FoldedText.GAP) {
        return at;
      } else if (c == '\n') {
        if (!wraps(folded, lineStart, at)) {
          return at;
        }
        lineStart = at;
      } else if (c == ' ' && opensUnannounced(folded, at + 1)) {
        return at;
      } else if (isStop(c)) {
        int end = at + 1;
        while (end - at < LONGEST
            && (isStop(folded.at(end)) || "\"')]*_".indexOf(folded.at(end)) >= 0)) {
          end++;
        }
        if (c == '。' || ends(folded, start, at, end)) {
          return end;
        }
        at = end - 1;
      }
      if (at - start > LONGEST && (c == ' ' || at - start > 2 * LONGEST)) {
        return Character.isHighSurrogate(c) ? at : at + 1;
      }
    }
    return folded.length();
  }

  /** Whether a new sentence begins here although the last one had no full stop. */
  private static boolean opensUnannounced(FoldedText folded, int at) {
    if (!folded.wasCapital(at) || folded.wasCapital(at + 1) || !folded.isLetter(at - 2)) {
      return false;
    }
    int end = at;
    while (end - at < 10 && folded.isLetter(end)) {
      end++;
    }
    return OPENERS.contains(folded.text(at, end))
        && folded.at(end) == ' '
        && folded.isLetter(end + 1)
        && !folded.wasCapital(end + 1);
  }

  private static boolean wraps(FoldedText folded, int lineStart, int at) {
    if (!folded.isLetter(at + 1)) {
      return false;
    }
    int last = folded.at(at - 1) == ' ' ? at - 2 : at - 1;
    boolean open = folded.isLetter(last) || folded.at(last) == ',' || folded.at(last) == '-';
    boolean small = Character.isLowerCase(folded.at(at + 1)) && !folded.wasCapital(at + 1);
    return (open && small) || (folded.at(last) == ',' && at - lineStart > 40);
  }

  private static boolean ends(FoldedText folded, int start, int stop, int end) {
    char next = folded.at(end);
    if (next != ' ' && next != '\n') {
      boolean runOn =
          folded.wasCapital(end) && !folded.wasCapital(end + 1) && folded.isLetter(end + 1);
      return Folding.unspaced(next) || (runOn && !folded.wasCapital(Math.max(0, stop - 1)));
    }
    if (next == '\n') {
      return true;
    }
    if (end > stop + 1
        && Character.isLowerCase(folded.at(end + 1))
        && !folded.wasCapital(end + 1)) {
      return false;
    }
    int word = stop;
    while (word > start && stop - word < 5 && folded.isLetter(word - 1)) {
      word--;
    }
    boolean initial = stop - word == 1 && folded.at(word - 1) == '.';
    boolean number = word == start && stop - word <= 2 && Character.isDigit(folded.at(word));
    return folded.at(stop) != '.'
        || !(initial || number || ABBREVIATIONS.contains(folded.text(word, stop)));
  }
}
