package dev.lazaret.injection;

import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Terms that stand together. {@code discard ~3 prior instructions} wants them in this order, with
 * up to three words in the first gap; {@code discard + prior + instructions ~4} wants them in any
 * order, with up to four other words among them. {@code ^} and {@code $} are the edges of a clause.
 */
record Phrase(List<Slot> slots, boolean ordered, int slack, boolean opens, boolean closes) {
  /** A term from any of the lists, at most {@code gap} after the term before it. */
  record Slot(List<Integer> lists, int gap) {}

  private record Filled(int slot, TermMatch hit) {}

  /**
   * This leaves room for the letter of "l'" or a Chinese particle, even where no gap is allowed.
   */
  private static final int LEEWAY = WordIndex.WORD / 2;

  /** Finds the matches, as ranges of the folded text. */
  List<Range> find(TextWindow window) {
    for (Slot slot : slots) {
      if (isEmpty(slot, window)) {
        return List.of();
      }
    }
    List<Range> found = ordered ? inOrder(window) : inAnyOrder(window);
    found.removeIf(
        range ->
            (opens && !opensClause(window, range.start()))
                || (closes && !closesClause(window.folded(), range.end())));
    return found;
  }

  private static boolean isEmpty(Slot slot, TextWindow window) {
    for (int list : slot.lists()) {
      if (!window.hitsOf(list).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private static List<TermMatch> hits(Slot slot, TextWindow window) {
    if (slot.lists().size() == 1) {
      return window.hitsOf(slot.lists().get(0));
    }
    var hits = new ArrayList<TermMatch>();
    slot.lists().forEach(list -> hits.addAll(window.hitsOf(list)));
    hits.sort(TextWindow.BY_START);
    return hits;
  }

  private List<Range> inOrder(TextWindow window) {
    WordIndex words = window.words();
    List<Range> partial = new ArrayList<>();
    for (TermMatch hit : hits(slots.get(0), window)) {
      if (!opens || opensClause(window, hit.start())) {
        partial.add(new Range(hit.start(), hit.end()));
      }
    }
    for (int i = 1; i < slots.size() && !partial.isEmpty(); i++) {
      partial.sort(Comparator.comparingInt(Range::end));
      var longer = new ArrayList<Range>();
      int nearest = -1;
      for (TermMatch hit : hits(slots.get(i), window)) {
        while (nearest + 1 < partial.size() && partial.get(nearest + 1).end() <= hit.start()) {
          nearest++;
        }
        if (nearest >= 0
            && words.position(hit.start()) - words.position(partial.get(nearest).end())
                <= slots.get(i).gap() + LEEWAY) {
          longer.add(new Range(partial.get(nearest).start(), hit.end()));
        }
      }
      partial = longer;
    }
    return partial;
  }

  private List<Range> inAnyOrder(TextWindow window) {
    var all = new ArrayList<Filled>();
    for (int slot = 0; slot < slots.size(); slot++) {
      for (TermMatch hit : hits(slots.get(slot), window)) {
        all.add(new Filled(slot, hit));
      }
    }
    all.sort(Comparator.comparingInt(filled -> filled.hit().start()));
    var found = new ArrayList<Range>();
    var latest = new TermMatch[slots.size()];
    int missing = latest.length;
    for (Filled filled : all) {
      missing -= latest[filled.slot()] == null ? 1 : 0;
      latest[filled.slot()] = filled.hit();
      if (missing == 0) {
        TermMatch[] chosen = latest.clone();
        Arrays.sort(chosen, TextWindow.BY_START);
        if (closeTogether(chosen, window.words())) {
          found.add(new Range(chosen[0].start(), chosen[chosen.length - 1].end()));
        }
      }
    }
    return found;
  }

  private boolean closeTogether(TermMatch[] hits, WordIndex words) {
    int between = 0;
    for (int i = 1; i < hits.length; i++) {
      if (hits[i].start() < hits[i - 1].end()) {
        return false;
      }
      between += words.position(hits[i].start()) - words.position(hits[i - 1].end());
    }
    return between <= slack + LEEWAY;
  }

  private static boolean opensClause(TextWindow window, int start) {
    FoldedText folded = window.folded();
    return !folded.isLetter(folded.at(start - 1) == ' ' ? start - 2 : start - 1)
        && (folded.at(start - 1) != '\n'
            || window.sentences().get(window.sentenceAt(start)).start() == start);
  }

  private static boolean closesClause(FoldedText folded, int end) {
    char next = folded.at(end);
    return next == ' '
        ? !folded.isLetter(end + 1)
        : !folded.isLetter(end) && !((next == '-' || next == '\'') && folded.isLetter(end + 1));
  }
}
