package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.worker.pdf.layout.Rulings.Line;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table without lines, which is recognised by the white gaps between its columns.
 *
 * @param end the index of the first row below it
 */
record AlignedTable(Block.Table table, int end) {
  /**
   * Returns the table that starts at a row, if one does.
   *
   * @param dividers the page's level lines, and the upper and lower edges of its shaded areas
   */
  static @Nullable AlignedTable at(
      List<ElementRow> rows, int start, List<Line> dividers, Place place) {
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
    List<List<Cell>> cells = cells(body, finest(body, settled), dividers);
    return new AlignedTable(new Block.Table(cells, place), end);
  }

  /** The fullest rows show the columns that a wide heading or a long entry runs together. */
  private static Gutters finest(List<ElementRow> rows, Gutters common) {
    int most = rows.stream().mapToInt(row -> row.items().size()).max().orElse(0);
    var fine = new Gutters(List.of(), 0);
    for (ElementRow row : rows) {
      fine = row.items().size() == most ? fine.with(row) : fine;
    }
    boolean runTogether =
        rows.stream()
            .filter(row -> row.items().size() == most)
            .anyMatch(row -> row.items().stream().map(common::column).distinct().count() < most);
    int gain = fine.inked().size() - common.inked().size();
    return gain > 0 || (gain == 0 && runTogether) ? fine : common;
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

  private static List<List<Cell>> cells(
      List<ElementRow> rows, Gutters gutters, List<Line> dividers) {
    boolean[] starts = rowStarts(rows, gutters, dividers);
    int columns = gutters.inked().size();
    var table = new ArrayList<List<List<LineSegment>>>();
    for (int i = 0; i < rows.size(); i++) {
      if (starts[i]) {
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

  /** Returns for each line whether it starts a row. A stripe with one line of cells is one row. */
  private static boolean[] rowStarts(List<ElementRow> rows, Gutters gutters, List<Line> dividers) {
    var stripes = new ArrayList<>(List.of(0));
    for (int i = 1; i < rows.size(); i++) {
      if (isDivided(rows.get(i - 1), rows.get(i), gutters, dividers)) {
        stripes.add(i);
      }
    }
    stripes.add(rows.size());
    var starts = new boolean[rows.size()];
    for (int stripe = 1; stripe < stripes.size(); stripe++) {
      int from = stripes.get(stripe - 1);
      int to = stripes.get(stripe);
      boolean oneRow =
          stripes.size() > 3
              && rows.subList(from, to).stream().filter(AlignedTable::hasCells).count() == 1;
      for (int i = from; i < to; i++) {
        starts[i] = i == from || !(oneRow || continues(rows, i, gutters));
      }
    }
    return starts;
  }

  /** The line under a link or a sum is too short to part two rows. */
  private static boolean isDivided(
      ElementRow above, ElementRow row, Gutters gutters, List<Line> dividers) {
    List<Line> between =
        dividers.stream()
            .filter(line -> line.at() > above.main().baseline())
            .filter(line -> line.at() < row.box().y() + 0.2f * row.main().size())
            .toList();
    return gutters.inked().stream()
        .allMatch(column -> between.stream().anyMatch(line -> line.reaches(column.middle())));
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
