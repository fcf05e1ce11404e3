package dev.lazaret.injection;

import dev.lazaret.injection.Sentence.Break;
import dev.lazaret.text.Folding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits a view into sentences. Unlike ICU's iterator, it reads through hard-wrapped lines. */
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

  static List<Sentence> of(FoldedText view) {
    var sentences = new ArrayList<Sentence>();
    Break before = Break.PARAGRAPH;
    int at = 0;
    while (at < view.length()) {
      Break found = breakAt(view, at);
      if (found != Break.SPACE || view.at(at) == ' ') {
        before = found.compareTo(before) > 0 ? found : before;
        at++;
        continue;
      }
      int end = endOf(view, at);
      int trimmed = end;
      while (view.at(trimmed - 1) == ' ') {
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

  private static Break breakAt(FoldedText view, int at) {
    return switch (view.at(at)) {
      case FoldedText.WALL -> Break.WALL;
      case FoldedText.GAP -> Break.GAP;
      case '\n' -> view.at(at + 1) == '\n' ? Break.PARAGRAPH : Break.LINE;
      default -> Break.SPACE;
    };
  }

  private static int endOf(FoldedText view, int start) {
    int lineStart = start;
    for (int at = start; at < view.length(); at++) {
      char c = view.at(at);
      if (c == FoldedText.WALL || c == FoldedText.GAP) {
        return at;
      } else if (c == '\n') {
        if (!wraps(view, lineStart, at)) {
          return at;
        }
        lineStart = at;
      } else if (c == ' ' && opensUnannounced(view, at + 1)) {
        return at;
      } else if (isStop(c)) {
        int end = at + 1;
        while (end - at < LONGEST
            && (isStop(view.at(end)) || "\"')]*_".indexOf(view.at(end)) >= 0)) {
          end++;
        }
        if (c == '。' || ends(view, start, at, end)) {
          return end;
        }
        at = end - 1;
      }
      if (at - start > LONGEST && (c == ' ' || at - start > 2 * LONGEST)) {
        return Character.isHighSurrogate(c) ? at : at + 1;
      }
    }
    return view.length();
  }

  /** Whether a new sentence begins here although the last one had no full stop. */
  private static boolean opensUnannounced(FoldedText view, int at) {
    if (!view.wasCapital(at) || view.wasCapital(at + 1) || !view.isLetter(at - 2)) {
      return false;
    }
    int end = at;
    while (end - at < 10 && view.isLetter(end)) {
      end++;
    }
    return OPENERS.contains(view.text(at, end))
        && view.at(end) == ' '
        && view.isLetter(end + 1)
        && !view.wasCapital(end + 1);
  }

  private static boolean wraps(FoldedText view, int lineStart, int at) {
    if (!view.isLetter(at + 1)) {
      return false;
    }
    int last = view.at(at - 1) == ' ' ? at - 2 : at - 1;
    boolean open = view.isLetter(last) || view.at(last) == ',' || view.at(last) == '-';
    boolean small = Character.isLowerCase(view.at(at + 1)) && !view.wasCapital(at + 1);
    return (open && small) || (view.at(last) == ',' && at - lineStart > 40);
  }

  private static boolean ends(FoldedText view, int start, int stop, int end) {
    char next = view.at(end);
    if (next != ' ' && next != '\n') {
      boolean runOn = view.wasCapital(end) && !view.wasCapital(end + 1) && view.isLetter(end + 1);
      return Folding.unspaced(next) || (runOn && !view.wasCapital(Math.max(0, stop - 1)));
    }
    if (next == '\n') {
      return true;
    }
    if (end > stop + 1 && Character.isLowerCase(view.at(end + 1)) && !view.wasCapital(end + 1)) {
      return false;
    }
    int word = stop;
    while (word > start && stop - word < 5 && view.isLetter(word - 1)) {
      word--;
    }
    boolean initial = stop - word == 1 && view.at(word - 1) == '.';
    boolean number = word == start && stop - word <= 2 && Character.isDigit(view.at(word));
    return view.at(stop) != '.'
        || !(initial || number || ABBREVIATIONS.contains(view.text(word, stop)));
  }
}
