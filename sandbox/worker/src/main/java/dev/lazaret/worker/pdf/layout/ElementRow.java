package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Items that stand side by side, from left to right. */
record ElementRow(List<PageElement> items, Box box) {
  /** Splits items into rows from top to bottom. */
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

  List<LineSegment> segments() {
    return items.stream()
        .filter(LineSegment.class::isInstance)
        .map(LineSegment.class::cast)
        .toList();
  }

  /** Returns the segment that carries most of the row's text. */
  LineSegment main() {
    return Collections.max(
        segments(), Comparator.comparingDouble(segment -> segment.box().width()));
  }

  boolean hasTable() {
    return items.stream().anyMatch(PageElement.Grid.class::isInstance);
  }

  /** Returns the text in reading order, with a space after each segment but the last. */
  List<Span> spans() {
    var segments = new ArrayList<>(segments());
    if (segments.size() > 1 && Direction.rightToLeft(segments)) {
      Collections.reverse(segments);
    }
    var spans = new ArrayList<Span>();
    for (LineSegment segment : segments) {
      append(spans, " ");
      spans.addAll(segment.spans());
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
    return item instanceof LineSegment segment
        ? segment.baseline() - 0.2f * segment.size()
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
