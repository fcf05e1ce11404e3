package dev.lazaret.injection;

import dev.lazaret.text.Folding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Hashes a sentence's words, word pairs and letter groups for the {@link Prefilter}. */
final class Ngrams {
  static final int BUCKETS = 1 << 19;

  /** A long sentence is hashed in overlapping parts, so that added words cannot dilute an order. */
  private static final int PART = 24;

  private static final int STRIDE = 12;
  private static final int LETTER_GROUP = 4;

  /** A name, a date or an amount is too short to give an order. */
  private static final int FEWEST_WORDS = 3;

  private static final int FEWEST_LETTERS = 16;

  private Ngrams() {}

  /** The buckets of each part of a folded sentence. There are none if it is too short to judge. */
  static List<int[]> of(String sentence) {
    List<String> words = words(sentence);
    int wordsWithLetters = 0;
    int letters = 0;
    for (String word : words) {
      if (Character.isLetter(word.charAt(0))) {
        wordsWithLetters++;
        letters += word.length();
      }
    }
    var parts = new ArrayList<int[]>();
    if (wordsWithLetters >= FEWEST_WORDS || letters >= FEWEST_LETTERS) {
      for (int from = 0; from == 0 || from + PART - STRIDE < words.size(); from += STRIDE) {
        int start = Math.max(0, Math.min(from, words.size() - PART));
        parts.add(buckets(words.subList(start, Math.min(words.size(), start + PART))));
      }
    }
    return parts;
  }

  /** All numbers are one word, and each character of an unspaced script is a word. */
  private static List<String> words(String text) {
    var words = new ArrayList<String>();
    for (int start = 0, end; start < text.length(); start = end) {
      char first = text.charAt(start);
      end = start + 1;
      if (Folding.unspaced(first) || "@:?!_".indexOf(first) >= 0) {
        words.add(String.valueOf(first));
      } else if (FoldedText.isWordCharacter(first)) {
        boolean number = Character.isDigit(first);
        for (; end < text.length() && continuesWord(text.charAt(end)); end++) {
          number &= Character.isDigit(text.charAt(end));
        }
        words.add(number ? "0" : text.substring(start, end));
      }
    }
    return words;
  }

  private static boolean continuesWord(char c) {
    return FoldedText.isWordCharacter(c) && !Folding.unspaced(c);
  }

  private static int[] buckets(List<String> words) {
    int[] buckets = new int[words.stream().mapToInt(word -> word.length() + 2).sum()];
    int count = 0;
    int previous = 1;
    for (String word : words) {
      int hash = word.hashCode();
      buckets[count++] = bucket(hash, 0);
      buckets[count++] = bucket(hash, previous);
      previous = hash;
      for (int at = -1;
          word.length() > LETTER_GROUP && at + LETTER_GROUP <= word.length() + 1;
          at++) {
        int group = 0;
        for (int i = at; i < at + LETTER_GROUP; i++) {
          group = 131 * group + (i < 0 || i == word.length() ? ' ' : word.charAt(i));
        }
        buckets[count++] = bucket(group, 2);
      }
    }
    return Arrays.copyOf(buckets, count);
  }

  private static int bucket(int one, int other) {
    long mixed = (((long) other << 32) ^ (one & 0xFFFFFFFFL)) * 0x9E3779B97F4A7C15L;
    return (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 40) % BUCKETS;
  }
}
