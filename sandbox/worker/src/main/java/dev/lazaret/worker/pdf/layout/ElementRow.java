package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Items that stand side by side, from left to right. */
record ElementRow(List<PageElement> items, Box box) {
  /** Parts items into rows from top to bottom. */
  static List<ElementRow> of(List<? extends PageElement> items) {
    var sorted = new ArrayList<PageElement>(items);
    sorted.sort(Comparator.comparingDouble(ElementRow::anchor));
    var rows = new ArrayList<ElementRow>();
    int start = 0;
    while (start < sorted.size()) {
      PageElement first = sorted.get(start);
      Box box = first.box();
      int end = start + 1;
      for (; end < sorted.size() && beside(first, sorted.get(end)); end++) {
        box = box.union(sorted.get(end).box());
      }
      var row = new ArrayList<>(sorted.subList(start, end));
      row.sort(Comparator.comparingDouble(item -> item.box().x()));
      rows.add(new ElementRow(row, box));
      start = end;
    }
    return rows;
  }

  static List<PageElement> itemsOf(List<ElementRow> rows) {
    return rows.stream().flatMap(row -> row.items().stream()).toList();
  }

  List<LineSegment> phrases() {
    return items.stream()
        .filter(LineSegment.class::isInstance)
        .map(LineSegment.class::cast)
        .toList();
  }

  /** The phrase that carries most of the row's text. */
  LineSegment main() {
    return Collections.max(phrases(), Comparator.comparingDouble(phrase -> phrase.box().width()));
  }

  boolean hasTable() {
    return items.stream().anyMatch(PageElement.Grid.class::isInstance);
  }

  /** The text in reading order, with a space after each phrase but the last. */
  List<Span> spans() {
    var phrases = new ArrayList<>(phrases());
    if (phrases.size() > 1 && Direction.rightToLeft(phrases)) {
      Collections.reverse(phrases);
    }
    var spans = new ArrayList<Span>();
    for (LineSegment phrase : phrases) {
      append(spans, " ");
      spans.addAll(phrase.spans());
    }
    return spans;
  }

  String text() {
    return Span.join(spans());
  }

  /** Adds a separator to the last span, if there is one. */
  static void append(List<Span> spans, String separator) {
    if (!spans.isEmpty()) {
      Span last = spans.remove(spans.size() - 1);
      spans.add(last.withText(last.text() + separator));
    }
  }

  private static float anchor(PageElement item) {
    return item instanceof LineSegment phrase
        ? phrase.baseline() - 0.2f * phrase.size()
        : item.box().y();
  }

  private static boolean beside(PageElement first, PageElement next) {
    return first instanceof LineSegment one
        && next instanceof LineSegment other
        && anchor(other) - anchor(one)
            < 0.5f
                * Math.min(
                    1.3f * Math.min(one.size(), other.size()), Math.max(one.size(), other.size()));
  }
}
