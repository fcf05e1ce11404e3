package dev.lazaret.search;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A part of a query, as it stands in {@link SearchText}. A document's language is unknown, so there
 * is no stemmer: a word also matches, for less, by its beginning and inside a compound.
 *
 * @param partial what counts as a weaker match; empty if only {@code exact} does
 */
record SearchTerm(String exact, String partial, double weight) {
  /** Each term costs a pass over the text. */
  private static final int MAX_WORDS = 48;

  /** A shorter stem would match unrelated words. */
  private static final int SHORTEST_STEM = 4;

  private static final int LONGEST_ENDING = 4;
  private static final double PARTIAL_MATCH = 0.5;

  /** Two words in the query's order add to their own scores. */
  private static final double PAIR_WEIGHT = 0.5;

  /** The terms of a query, or none if it has no letter or digit. */
  static List<SearchTerm> of(String query) {
    List<SearchTerm> words = new ArrayList<>();
    List<SearchTerm> pairs = new ArrayList<>();
    String previous = "";
    for (String word : SearchText.of(query).strip().split(" ", -1)) {
      if (word.isEmpty()) {
        continue;
      }
      if (SearchText.isUnspaced(word.codePointAt(0))) {
        words.addAll(bigrams(word));
      } else {
        words.add(new SearchTerm(" " + word + " ", stem(word), 1));
      }
      if (!previous.isEmpty()) {
        pairs.add(new SearchTerm(" " + previous + " " + word + " ", "", PAIR_WEIGHT));
      }
      previous = word;
    }
    return Stream.of(words, pairs)
        .flatMap(terms -> terms.stream().distinct().limit(MAX_WORDS))
        .toList();
  }

  /** Overlapping pairs of characters find a word without knowing where words end. */
  private static List<SearchTerm> bigrams(String run) {
    int[] characters = run.codePoints().toArray();
    int size = Math.min(2, characters.length);
    List<SearchTerm> terms = new ArrayList<>();
    for (int i = 0; i + size <= characters.length; i++) {
      terms.add(new SearchTerm(new String(characters, i, size), "", 1));
    }
    return terms;
  }

  private static String stem(String word) {
    int length = word.codePointCount(0, word.length());
    if (length < SHORTEST_STEM - 1 || word.chars().anyMatch(Character::isDigit)) {
      return "";
    }
    if (length < SHORTEST_STEM) {
      return " " + word;
    }
    int kept = Math.max(SHORTEST_STEM, length - Math.min(LONGEST_ENDING, length / 3));
    // Arabic attaches its article, which the document may not have on this word.
    int start = word.startsWith("ال") && length > SHORTEST_STEM ? 2 : 0;
    return word.substring(start, word.offsetByCodePoints(0, Math.max(kept, start + 3)));
  }

  /** How often the term stands in the folded text, with weaker matches counted in part. */
  double frequency(String text) {
    int whole = count(text, exact);
    return partial.isEmpty() ? whole : whole + PARTIAL_MATCH * (count(text, partial) - whole);
  }

  private static int count(String text, String part) {
    int count = 0;
    for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
      count++;
    }
    return count;
  }
}
