package dev.lazaret.worker.word;

import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a table whose file marks the cells that continue a merge, and not how far it reaches. */
final class MergedCellGrid {

  /** Word allows 63 columns. */
  static final int MAX_SPAN = 64;

  private record Start(List<TableCell> row, int index) {}

  private final List<List<TableCell>> rows = new ArrayList<>();
  private final List<OfficeContent> covered = new ArrayList<>();
  private Map<Integer, Start> above = new HashMap<>();
  private Map<Integer, Start> current = new HashMap<>();
  private int column;

  void startRow() {
    rows.add(new ArrayList<>());
    above = current;
    current = new HashMap<>();
    column = 0;
  }

  void add(OfficeContent content, int span, boolean continuesAbove, boolean continuesLeft) {
    List<TableCell> row = rows.get(rows.size() - 1);
    int columns = Units.clamp(span, 1, MAX_SPAN);
    Start start = continuesAbove ? above.get(column) : null;
    if (start != null) {
      TableCell first = start.row().get(start.index());
      start
          .row()
          .set(start.index(), new TableCell(first.content(), first.columns(), first.rows() + 1));
      current.put(column, start);
      covered.add(content);
    } else if (continuesLeft && !row.isEmpty()) {
      TableCell first = row.get(row.size() - 1);
      row.set(
          row.size() - 1, new TableCell(first.content(), first.columns() + columns, first.rows()));
      covered.add(content);
    } else {
      current.put(column, new Start(row, row.size()));
      row.add(new TableCell(content, columns, 1));
    }
    column += columns;
  }

  OfficeContent table(boolean headed) {
    var table = new OfficeContent.Table(rows, headed);
    return covered.isEmpty()
        ? table
        : OfficeContent.group(List.of(table, OfficeContent.hidden(HiddenReason.MERGED, covered)));
  }
}
