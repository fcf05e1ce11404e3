package dev.lazaret.injection;

import dev.lazaret.injection.Phrase.Slot;
import java.util.ArrayList;
import java.util.List;

/** Reads the notation of {@link Phrase}. Words in square brackets define a new term list. */
final class PhraseParser {
  private static final int WIDEST_GAP = 60;

  private PhraseParser() {}

  static Phrase parse(String text, TermLists termLists) {
    List<String> parts = split(text, ' ');
    boolean ordered = !parts.contains("+");
    var slots = new ArrayList<Slot>();
    int gap = 0;
    for (String part : parts) {
      if (part.startsWith("~")) {
        gap = gap(part);
      } else if (!part.equals("+") && !part.equals("^") && !part.equals("$")) {
        var lists = new ArrayList<Integer>();
        for (String name : split(part, '|')) {
          lists.add(list(name, termLists));
        }
        slots.add(new Slot(lists, gap));
        gap = 0;
      }
    }
    if (slots.isEmpty()) {
      throw new IllegalArgumentException("the phrase names no term");
    }
    return new Phrase(slots, ordered, gap, parts.contains("^"), parts.contains("$"));
  }

  private static int gap(String part) {
    int words = part.matches("~\\d\\d?") ? Integer.parseInt(part.substring(1)) : -1;
    if (words < 0 || words > WIDEST_GAP) {
      throw new IllegalArgumentException("'" + part + "' is no gap; write ~0 to ~" + WIDEST_GAP);
    }
    return words * WordIndex.WORD;
  }

  private static int list(String name, TermLists termLists) {
    int list = termLists.find(name);
    if (list >= 0) {
      return list;
    }
    if (!name.startsWith("[") || !name.endsWith("]")) {
      throw new IllegalArgumentException(
          "there is no term list '" + name + "'; for the word itself, write [" + name + "]");
    }
    list = termLists.define(name);
    termLists.add(list, TermLists.ANY_LANGUAGE, name.substring(1, name.length() - 1));
    return list;
  }

  /** Splits outside square brackets. */
  private static List<String> split(String text, char separator) {
    var parts = new ArrayList<String>();
    boolean inside = false;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || (text.charAt(i) == separator && !inside)) {
        if (i > start) {
          parts.add(text.substring(start, i).strip());
        }
        start = i + 1;
      } else {
        inside = text.charAt(i) == '[' || (inside && text.charAt(i) != ']');
      }
    }
    return parts;
  }
}
