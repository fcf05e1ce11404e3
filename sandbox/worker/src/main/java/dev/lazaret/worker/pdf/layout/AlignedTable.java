package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table without lines, which is recognised by the white gaps between its columns.
 *
 * @param end the index of the first row below it
 */
record AlignedTable(Block.Table table, int end) {
  /** Returns the table that starts at a row, if one does. */
  static @Nullable AlignedTable at(List<ElementRow> rows, int start, Place place) {
    if (!hasCells(rows.get(start))) {
      return null;
    }
    Gutters gutters = Gutters.of(rows.get(start));
    Gutters settled = gutters;
    int end = start + 1;
    int full = 1;
    for (int i = start + 1; i < rows.size() && !rows.get(i).hasTable(); i++) {
      ElementRow row = rows.get(i);
      Gutters next = gutters.with(row);
      if (gap(rows, i) > 2.5f || !fits(gutters, next, row)) {
        break;
      }
      gutters = next;
      full += hasCells(row) ? 1 : 0;
      if (hasCells(row) || (end == i && gap(rows, i) < 0.5f && next.column(row.main()) > 0)) {
        end = i + 1;
        settled = next;
      }
    }
    if (full < 2 || settled.inked().size() < 2) {
      return null;
    }
    List<ElementRow> body = rows.subList(start, end);
    return new AlignedTable(new Block.Table(cells(body, finest(body, settled)), place), end);
  }

  /** The fullest rows show the columns that a wide heading or a long entry runs together. */
  private static Gutters finest(List<ElementRow> rows, Gutters common) {
    int most = rows.stream().mapToInt(row -> row.items().size()).max().orElse(0);
    var fine = new Gutters(List.of(), 0);
    for (ElementRow row : rows) {
      fine = row.items().size() == most ? fine.with(row) : fine;
    }
    return fine.inked().size() > common.inked().size() ? fine : common;
  }

  /** A row fits if it closes no channel, or few of many, as a long entry or a heading does. */
  private static boolean fits(Gutters before, Gutters after, ElementRow row) {
    long closed = before.channels().stream().filter(channel -> !after.keeps(channel)).count();
    return closed == 0 || (row.items().size() >= 3 && closed * 4 <= before.channels().size());
  }

  private static boolean hasCells(ElementRow row) {
    return !row.hasTable()
        && row.items().size() >= 2
        && !(row.items().size() == 2 && ListMarker.isMarker(row.segments().get(0).text()))
        && !isJustified(row);
  }

  /** Returns whether the row is prose whose spaces were stretched until they look like gaps. */
  private static boolean isJustified(ElementRow row) {
    List<LineSegment> segments = row.segments();
    for (int i = 1; i < segments.size(); i++) {
      float gap = segments.get(i).box().x() - segments.get(i - 1).box().right();
      if (gap > 1.3f * segments.get(i).size() || segments.get(i).isFigure()) {
        return false;
      }
    }
    return true;
  }

  /** Returns the white space above a row, measured in lines. */
  private static float gap(List<ElementRow> rows, int index) {
    ElementRow row = rows.get(index);
    return (row.box().y() - rows.get(index - 1).box().bottom()) / row.main().size();
  }

  private static List<List<Cell>> cells(List<ElementRow> rows, Gutters gutters) {
    int columns = gutters.inked().size();
    var table = new ArrayList<List<List<LineSegment>>>();
    for (int i = 0; i < rows.size(); i++) {
      if (i == 0 || !continues(rows, i, gutters)) {
        var cells = new ArrayList<List<LineSegment>>();
        for (int column = 0; column < columns; column++) {
          cells.add(new ArrayList<>());
        }
        table.add(cells);
      }
      for (LineSegment segment : rows.get(i).segments()) {
        table.get(table.size() - 1).get(gutters.column(segment)).add(segment);
      }
    }
    return table.stream()
        .map(row -> row.stream().map(cell -> Cell.of(ParagraphBuilder.cell(cell))).toList())
        .toList();
  }

  /** Returns whether a line holds only the wrapped ends of the cells above it. */
  private static boolean continues(List<ElementRow> rows, int index, Gutters gutters) {
    List<LineSegment> segments = rows.get(index).segments();
    boolean lowerCase = segments.stream().allMatch(p -> Character.isLowerCase(p.text().charAt(0)));
    boolean sparse = segments.size() * 2 <= gutters.inked().size();
    boolean indented = gutters.column(segments.get(0)) > 0;
    return gap(rows, index) < 0.5f
        && segments.stream().noneMatch(LineSegment::isFigure)
        && ((sparse && (indented || gutters.inked().size() > 2))
            || (lowerCase && (sparse || indented)));
  }
}
