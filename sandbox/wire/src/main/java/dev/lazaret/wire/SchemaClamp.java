package dev.lazaret.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings what a reader took from a file within the reply's schema. An author can write any level,
 * column span or position, and an absurd one is no reason to lose the document.
 */
final class SchemaClamp {
  private static final int MAX_LEVEL = 6;
  private static final int MAX_DEPTH = 32;

  /** No table is larger than a spreadsheet, which has this many columns. */
  private static final int MAX_COLUMNS = 16_384;

  private static final int MAX_ROWS = 1_048_576;

  /** This is 350 metres, in points. */
  private static final float MAX_COORDINATE = 1e6f;

  /** Reading a JSON string takes four times its size for a moment. */
  private static final int MAX_PIECE = 1 << 20;

  private SchemaClamp() {}

  static Block block(Block block) {
    if (block instanceof Block.Table table) {
      return table.withRows(
          table.rows().stream().map(row -> row.stream().map(SchemaClamp::cell).toList()).toList());
    }
    if (block instanceof Block.Heading heading) {
      return new Block.Heading(
          clamp(heading.level(), 1, MAX_LEVEL), spans(heading.spans()), heading.place());
    }
    if (block instanceof Block.ListItem item) {
      return new Block.ListItem(
          clamp(item.depth(), 0, MAX_DEPTH), item.number(), spans(item.spans()), item.place());
    }
    return block.mapSpans(SchemaClamp::spans);
  }

  static Stream<Removal> removal(Removal whole) {
    return pieces(whole.text()).stream()
        .map(
            text ->
                new Removal(
                    whole.rule(),
                    whole.place(),
                    whole.block(),
                    text,
                    whole.cause(),
                    box(whole.box())));
  }

  private static Cell cell(Cell cell) {
    return new Cell(
        spans(cell.spans()),
        clamp(cell.columns(), 1, MAX_COLUMNS),
        clamp(cell.rows(), 1, MAX_ROWS));
  }

  private static List<Span> spans(List<Span> spans) {
    List<Span> fitted = new ArrayList<>(spans.size());
    for (Span span : spans) {
      for (String text : pieces(span.text())) {
        fitted.add(new Span(text, span.link(), box(span.box()), span.style()));
      }
    }
    return fitted;
  }

  private static List<String> pieces(String text) {
    if (text.length() <= MAX_PIECE) {
      return List.of(text);
    }
    List<String> pieces = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = Math.min(text.length(), start + MAX_PIECE);
      if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
        end--;
      }
      pieces.add(text.substring(start, end));
      start = end;
    }
    return pieces;
  }

  private static @Nullable Box box(@Nullable Box box) {
    return box != null && near(box.x()) && near(box.y()) && near(box.width()) && near(box.height())
        ? box
        : null;
  }

  private static boolean near(float coordinate) {
    return Math.abs(coordinate) <= MAX_COORDINATE;
  }

  private static int clamp(int value, int least, int most) {
    return Math.max(least, Math.min(most, value));
  }
}
