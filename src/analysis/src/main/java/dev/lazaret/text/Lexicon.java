package dev.lazaret.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds phrases in {@linkplain Folding folded} text in linear time. A phrase starts and ends with a
 * word, and the punctuation and spaces inside it don't count: "Rechnungs-Nr." is "rechnungsnr". A
 * phrase that ends in {@code *} takes any ending.
 */
public final class Lexicon<T> {
  /** Stands in a text for a character that a phrase passes over, however many there are. */
  public static final char SKIPPED = '\0';

  /** A phrase may have a gap as wide as ". - ". A wider gap separates columns. */
  private static final int WIDEST_GAP = 3;

  private final Trie trie;
  private final BitSet branching = new BitSet();

  /** What the key that ends at each node means, by the node's number. */
  private final List<List<T>> meanings = new ArrayList<>(List.of(List.of()));

  /** A phrase in a text, with everything that it can mean. */
  public record Match<T>(int start, int end, List<T> meanings) {
    public boolean means(T meaning) {
      return meanings.contains(meaning);
    }
  }

  public Lexicon() {
    this(64);
  }

  /** A lexicon with room for about this many characters, which must be a power of two. */
  public Lexicon(int characters) {
    trie = new Trie(2 * characters);
  }

  /** Adds a phrase. Once all are added, threads may share the lexicon. */
  public void add(String phrase, T meaning) {
    put(Folding.compact(phrase) + (phrase.endsWith("*") ? "*" : ""), meaning);
  }

  /** Adds a key as it is spelled and returns its node, for a caller that walks the nodes itself. */
  public int put(String key, T meaning) {
    int node = 0;
    for (char c : key.toCharArray()) {
      if (c == ' ' || c == '*') {
        branching.set(node);
      }
      node = trie.grow(node, c);
      if (node == meanings.size()) {
        meanings.add(List.of());
      }
    }
    if (meanings.get(node).isEmpty()) {
      meanings.set(node, new ArrayList<>(1));
    }
    meanings.get(node).add(meaning);
    return node;
  }

  /** The node that the character leads to, or 0 if there is none. A walk starts at node 0. */
  public int child(int node, char c) {
    return trie.child(node, c);
  }

  /** Whether some key goes on from the node with a space or a {@code *}. */
  public boolean branches(int node) {
    return branching.get(node);
  }

  /** The meanings of the key that ends at the node, in the order in which they were added. */
  public List<T> meanings(int node) {
    return meanings.get(node);
  }

  public List<Match<T>> findAll(CharSequence folded) {
    return findAll(folded, 0, folded.length());
  }

  /** The longest phrases from left to right, none overlapping. */
  public List<Match<T>> findAll(CharSequence folded, int from, int to) {
    var matches = new ArrayList<Match<T>>();
    int at = from;
    while (at < to) {
      if (!Character.isLetter(folded.charAt(at))) {
        at++;
        continue;
      }
      Match<T> match = matchAt(folded, at, to);
      if (match == null) {
        at = endOfWord(folded, at, to);
      } else {
        matches.add(match);
        at = match.end();
      }
    }
    return matches;
  }

  /** The longest phrase that starts at the given letter. */
  public @Nullable Match<T> matchAt(CharSequence folded, int start, int to) {
    Match<T> longest = null;
    int node = 0;
    int gap = 0;
    int letters = 0;
    for (int at = start; at < to && gap <= WIDEST_GAP; at++) {
      char c = folded.charAt(at);
      if (!Character.isLetterOrDigit(c)) {
        gap += c == SKIPPED ? 0 : 1;
        continue;
      }
      letters = gap == 0 ? letters + 1 : 1;
      gap = 0;
      node = child(node, c);
      if (node == 0) {
        break;
      }
      // In "facture n'est", the elided "n" must not complete "facturen".
      boolean elided =
          letters == 1
              && at > start
              && folded.charAt(at - 1) == ' '
              && Range.standsAt(folded, "'", at + 1);
      if (!meanings(node).isEmpty() && !elided && endOfWord(folded, at + 1, to) == at + 1) {
        longest = new Match<>(start, at + 1, meanings(node));
      } else if (branches(node) && letters > 1) {
        // A stem needs more than one letter of the next word, or "us trouble" would match "ust*".
        longest = new Match<>(start, endOfWord(folded, at + 1, to), meanings(child(node, '*')));
      }
    }
    return longest;
  }

  private static int endOfWord(CharSequence folded, int from, int to) {
    int at = from;
    while (at < to && Character.isLetter(folded.charAt(at))) {
      at++;
    }
    return at;
  }
}
