package dev.lazaret.wire;

import java.util.List;

/**
 * A table cell. As in HTML, a merged cell appears once, and the cells that it covers are left out.
 */
public record Cell(List<Span> spans, int columns, int rows) {
  public static Cell of(String text) {
    return of(text.isEmpty() ? List.of() : List.of(Span.of(text)));
  }

  public static Cell of(List<Span> spans) {
    return new Cell(spans, 1, 1);
  }

  public Cell withSpans(List<Span> newSpans) {
    return new Cell(newSpans, columns, rows);
  }

  public String text() {
    return Span.join(spans);
  }
}
