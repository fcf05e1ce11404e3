package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.ReadingBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Groups the rows that a sheet shows into tables, and keeps titles and remarks apart from them. */
final class SheetTables {
  /** A grid with more positions than this for each filled cell is too sparse to be a table. */
  private static final int MAX_PLACES_A_CELL = 30;

  /** A cell that shows something, with the area that it is merged over. */
  record Shown(CellRange area, List<Span> spans, boolean number) {}

  private final Place sheet;
  private final ReadingBuilder out;
  private final List<List<Shown>> rows = new ArrayList<>();

  SheetTables(Place sheet, ReadingBuilder out) {
    this.sheet = sheet;
    this.out = out;
  }

  void add(List<Shown> row, boolean afterGap) {
    if (afterGap && !rows.isEmpty() && !continues(row)) {
      flush();
    }
    // Lone cells above a header are its title.
    if (rows.isEmpty()
        && row.size() == 1
        && row.get(0).area().top() == row.get(0).area().bottom()) {
      line(row);
    } else {
      rows.add(row);
    }
  }

  /**
   * Returns whether a row after an empty one continues the table above, and is not a new header.
   */
  private boolean continues(List<Shown> row) {
    List<Shown> last = rows.get(rows.size() - 1);
    Set<Integer> columns =
        Stream.concat(rows.get(0).stream(), last.stream())
            .map(cell -> cell.area().left())
            .collect(Collectors.toSet());
    boolean aligned =
        row.size() > 1 && row.stream().allMatch(cell -> columns.contains(cell.area().left()));
    boolean figures = row.stream().anyMatch(Shown::number);
    return aligned
        && (figures || (row.size() == last.size() && last.stream().noneMatch(Shown::number)));
  }

  void flush() {
    int[] columns =
        rows.stream()
            .flatMap(List::stream)
            .mapToInt(cell -> cell.area().left())
            .distinct()
            .sorted()
            .toArray();
    long filled = rows.stream().mapToLong(List::size).sum();
    if (filled == rows.size()
        || (long) columns.length * rows.size() > MAX_PLACES_A_CELL * filled + 10_000) {
      rows.forEach(this::line);
    } else {
      table(columns);
    }
    rows.clear();
  }

  private void line(List<Shown> row) {
    var spans = new ArrayList<Span>();
    for (Shown cell : row) {
      if (!spans.isEmpty()) {
        spans.add(Span.of("\t"));
      }
      spans.addAll(cell.spans());
    }
    CellRange first = row.get(0).area();
    out.add(new Block.Paragraph(spans, sheet.inCell(first.top() + 1, first.left() + 1)));
  }

  /** A table of the rows and columns that hold something. */
  private void table(int[] columns) {
    int[] tops = rows.stream().mapToInt(row -> row.get(0).area().top()).toArray();
    int[] mergedUntil = new int[columns.length];
    Cell empty = Cell.of("");
    var table = new ArrayList<List<Cell>>();
    for (int index = 0; index < rows.size(); index++) {
      var cells = new ArrayList<Cell>(columns.length);
      Deque<Shown> rest = new ArrayDeque<>(rows.get(index));
      for (int column = 0; column < columns.length; column++) {
        if (!rest.isEmpty() && rest.peek().area().left() == columns[column]) {
          Shown cell = rest.remove();
          int across = Math.max(1, countUpTo(columns, cell.area().right()) - column);
          int down = Math.max(1, countUpTo(tops, cell.area().bottom()) - index);
          Arrays.fill(mergedUntil, column, column + across, index + down);
          cells.add(new Cell(cell.spans(), across, down));
        } else if (mergedUntil[column] <= index) {
          cells.add(empty);
        }
      }
      table.add(cells);
    }
    out.add(new Block.Table(table, sheet.inCell(tops[0] + 1, columns[0] + 1)));
  }

  private static int countUpTo(int[] sorted, int last) {
    int found = Arrays.binarySearch(sorted, last);
    return found >= 0 ? found + 1 : -found - 1;
  }
}
