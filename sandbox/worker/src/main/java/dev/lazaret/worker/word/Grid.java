package dev.lazaret.worker.word;

import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.Hiding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a table whose file marks the cells that continue a merge, and not how far it reaches. */
final class Grid {

  /** Word allows 63 columns. */
  static final int MAX_SPAN = 64;

  private record Start(List<Flow.TableCell> row, int index) {}

  private final List<List<Flow.TableCell>> rows = new ArrayList<>();
  private final List<Flow> covered = new ArrayList<>();
  private Map<Integer, Start> above = new HashMap<>();
  private Map<Integer, Start> current = new HashMap<>();
  private int column;

  void startRow() {
    rows.add(new ArrayList<>());
    above = current;
    current = new HashMap<>();
    column = 0;
  }

  void add(Flow content, int span, boolean continuesAbove, boolean continuesLeft) {
    List<Flow.TableCell> row = rows.get(rows.size() - 1);
    int columns = Math.max(1, Math.min(span, MAX_SPAN));
    Start start = continuesAbove ? above.get(column) : null;
    if (start != null) {
      Flow.TableCell first = start.row().get(start.index());
      start
          .row()
          .set(
              start.index(),
              new Flow.TableCell(first.content(), first.columns(), first.rows() + 1));
      current.put(column, start);
      covered.add(content);
    } else if (continuesLeft && !row.isEmpty()) {
      Flow.TableCell first = row.get(row.size() - 1);
      row.set(
          row.size() - 1,
          new Flow.TableCell(first.content(), first.columns() + columns, first.rows()));
      covered.add(content);
    } else {
      current.put(column, new Start(row, row.size()));
      row.add(new Flow.TableCell(content, columns, 1));
    }
    column += columns;
  }

  Flow table() {
    var table = new Flow.Table(rows);
    return covered.isEmpty()
        ? table
        : Flow.hidden(null, List.of(table, Flow.hidden(Hiding.MERGED, covered)));
  }
}
