package dev.lazaret.worker.word;

import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a table whose file marks the cells that continue a merge, and not how far it reaches. */
final class MergedCellGrid {

  /** Word allows 63 columns. */
  static final int MAX_SPAN = 64;

  private record Start(List<OfficeContent.TableCell> row, int index) {}

  private final List<List<OfficeContent.TableCell>> rows = new ArrayList<>();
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
    List<OfficeContent.TableCell> row = rows.get(rows.size() - 1);
    int columns = Math.max(1, Math.min(span, MAX_SPAN));
    Start start = continuesAbove ? above.get(column) : null;
    if (start != null) {
      OfficeContent.TableCell first = start.row().get(start.index());
      start
          .row()
          .set(
              start.index(),
              new OfficeContent.TableCell(first.content(), first.columns(), first.rows() + 1));
      current.put(column, start);
      covered.add(content);
    } else if (continuesLeft && !row.isEmpty()) {
      OfficeContent.TableCell first = row.get(row.size() - 1);
      row.set(
          row.size() - 1,
          new OfficeContent.TableCell(first.content(), first.columns() + columns, first.rows()));
      covered.add(content);
    } else {
      current.put(column, new Start(row, row.size()));
      row.add(new OfficeContent.TableCell(content, columns, 1));
    }
    column += columns;
  }

  OfficeContent table() {
    var table = new OfficeContent.Table(rows);
    return covered.isEmpty()
        ? table
        : OfficeContent.hidden(
            null, List.of(table, OfficeContent.hidden(HiddenReason.MERGED, covered)));
  }
}
