package dev.lazaret.payment;

import java.util.ArrayList;
import java.util.Arrays;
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

  /** As in ". - ". A wider gap is one between columns. */
  private static final int WIDEST_GAP = 3;

  private final Node<T> root = new Node<>();

  /** A phrase in a text, with everything that it can mean. */
  public record Match<T>(int start, int end, List<T> meanings) {
    public boolean means(T meaning) {
      return meanings.contains(meaning);
    }
  }

  private static final class Node<T> {
    private char[] letters = {};
    private final List<Node<T>> children = new ArrayList<>(1);
    private List<T> whole = List.of();
    private List<T> stem = List.of();

    @Nullable Node<T> child(char letter) {
      for (int i = 0; i < letters.length; i++) {
        if (letters[i] == letter) {
          return children.get(i);
        }
      }
      return null;
    }

    Node<T> grow(char letter) {
      Node<T> child = child(letter);
      if (child == null) {
        child = new Node<>();
        letters = Arrays.copyOf(letters, letters.length + 1);
        letters[letters.length - 1] = letter;
        children.add(child);
      }
      return child;
    }
  }

  /** Adds a phrase. Once all are added, threads may share the lexicon. */
  public void add(String phrase, T meaning) {
    Node<T> node = root;
    for (char letter : Folding.compact(phrase).toCharArray()) {
      node = node.grow(letter);
    }
    boolean isStem = phrase.endsWith("*");
    var meanings = new ArrayList<>(isStem ? node.stem : node.whole);
    meanings.add(meaning);
    if (isStem) {
      node.stem = meanings;
    } else {
      node.whole = meanings;
    }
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
    Node<T> node = root;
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
      node = node.child(c);
      if (node == null) {
        break;
      }
      // The elided word of "facture n'est" makes no "facturen".
      boolean elided =
          letters == 1
              && at > start
              && folded.charAt(at - 1) == ' '
              && Stretch.standsAt(folded, "'", at + 1);
      if (!node.whole.isEmpty() && !elided && endOfWord(folded, at + 1, to) == at + 1) {
        longest = new Match<>(start, at + 1, node.whole);
      } else if (!node.stem.isEmpty() && letters > 1) {
        // One letter of the next word makes no stem: "us trouble" is not "ust*".
        longest = new Match<>(start, endOfWord(folded, at + 1, to), node.stem);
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
