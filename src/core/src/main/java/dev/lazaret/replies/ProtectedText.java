package dev.lazaret.replies;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds where a reply repeats six words in a row of a protected text. Case, accents, look-alike
 * letters, punctuation, markup and line ends make no difference.
 */
public final class ProtectedText {
  private record Word(String letters, int start, int end, int halves) {}

  /** Six words. In a script without spaces, two characters count as one word. */
  private static final int RUN_HALVES = 12;

  private ProtectedText() {}

  /** The repeated passages in order. A protected text of fewer than six words counts as a whole. */
  public static List<Range> repeatedIn(String reply, List<String> protectedTexts) {
    Set<String> runs = new HashSet<>();
    Set<Integer> lengths = new HashSet<>();
    for (String text : protectedTexts) {
      List<Word> words = words(text);
      int halves = Math.min(RUN_HALVES, words.stream().mapToInt(Word::halves).sum());
      lengths.add(halves);
      for (int first = 0; first < words.size(); first++) {
        runs.add(spelling(run(words, first, halves)));
      }
    }
    runs.remove("");
    List<Word> words = runs.isEmpty() ? List.of() : words(reply);
    List<Range> repeated = new ArrayList<>();
    for (int first = 0; first < words.size(); first++) {
      for (int halves : lengths) {
        List<Word> run = run(words, first, halves);
        if (runs.contains(spelling(run))) {
          extend(repeated, run.get(0).start(), run.get(run.size() - 1).end());
        }
      }
    }
    return repeated;
  }

  private static void extend(List<Range> ranges, int start, int end) {
    Range last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
    if (last != null && start <= last.end()) {
      ranges.set(ranges.size() - 1, new Range(last.start(), Math.max(end, last.end())));
    } else {
      ranges.add(new Range(start, end));
    }
  }

  /** The words from one on that make up the length, or none if the text ends first. */
  private static List<Word> run(List<Word> words, int first, int halves) {
    int end = first;
    for (int taken = 0; taken < halves; end++) {
      if (end == words.size()) {
        return List.of();
      }
      taken += words.get(end).halves();
    }
    return words.subList(first, end);
  }

  private static String spelling(List<Word> run) {
    return String.join(" ", run.stream().map(Word::letters).toList());
  }

  private static List<Word> words(String text) {
    String folded = Folding.fold(text);
    List<Word> words = new ArrayList<>();
    var letters = new StringBuilder();
    int start = 0;
    for (int at = 0; at <= folded.length(); at++) {
      char next = at < folded.length() ? folded.charAt(at) : ' ';
      boolean letter = Character.isLetterOrDigit(next);
      boolean alone = letter && Folding.unspaced(text.charAt(at));
      if (letter && !alone) {
        start = letters.isEmpty() ? at : start;
        letters.append(next);
      } else if (!insideWord(next)) {
        if (!letters.isEmpty()) {
          words.add(new Word(letters.toString(), start, at, 2));
          letters.setLength(0);
        }
        if (alone) {
          words.add(new Word(text.substring(at, at + 1), at, at + 1, 1));
        }
      }
    }
    return words;
  }

  /** An apostrophe, an accent, an invisible character and Markdown's emphasis split no word. */
  private static boolean insideWord(char next) {
    int type = Character.getType(next);
    return next == '\''
        || next == '*'
        || type == Character.FORMAT
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }
}
