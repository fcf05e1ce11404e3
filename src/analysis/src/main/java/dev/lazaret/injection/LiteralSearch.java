package dev.lazaret.injection;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A text in which literals are looked for, whatever their case. */
final class LiteralSearch {
  private static final int TRIGRAM_BITS = 18;

  private final String text;
  private final String lowerCase;

  /** Most literals can be ruled out by three of their characters, without a pass over the text. */
  private final BitSet trigrams = new BitSet();

  private final int mask;

  LiteralSearch(String text) {
    this.text = text;
    mask = Math.min(1 << TRIGRAM_BITS, Integer.highestOneBit(text.length() + 1) * 16) - 1;
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = Character.toLowerCase(chars[i]);
      if (i >= 2) {
        trigrams.set(trigram(chars[i - 2], chars[i - 1], chars[i]));
      }
    }
    lowerCase = new String(chars);
  }

  String text() {
    return text;
  }

  /** Where any of the lower-case literals begins, in order. */
  List<Integer> placesOf(List<String> literals) {
    var places = new ArrayList<Integer>();
    for (String literal : literals) {
      if (mayHold(literal)) {
        for (int at = lowerCase.indexOf(literal);
            at >= 0;
            at = lowerCase.indexOf(literal, at + 1)) {
          places.add(at);
        }
      }
    }
    places.sort(null);
    return places;
  }

  private boolean mayHold(String literal) {
    for (int i = 2; i < literal.length(); i++) {
      if (!trigrams.get(trigram(literal.charAt(i - 2), literal.charAt(i - 1), literal.charAt(i)))) {
        return false;
      }
    }
    return true;
  }

  private int trigram(char first, char second, char third) {
    return ((first * 961 + second * 31 + third) * 0x9E3779B1 >>> 12) & mask;
  }
}
