package dev.lazaret.worker.sheet;

import dev.lazaret.worker.Units;
import java.util.ArrayList;
import java.util.List;

/** A rectangle of cells, counted from 0, with both ends included. */
record CellRange(int top, int left, int bottom, int right) {
  static final int ROWS = 1 << 20;
  static final int COLUMNS = 1 << 14;

  static CellRange cell(int row, int column) {
    return new CellRange(row, column, row, column);
  }

  /** Returns the areas in a list such as "A1:B2 D:D 3:4". */
  static List<CellRange> parse(String references) {
    var areas = new ArrayList<CellRange>();
    for (String reference : references.strip().split("\\s+")) {
      String[] ends = reference.split(":", 2);
      String last = ends[ends.length - 1];
      if (!reference.isEmpty()) {
        areas.add(
            new CellRange(
                row(ends[0], 0),
                column(ends[0], 0),
                row(last, ROWS - 1),
                column(last, COLUMNS - 1)));
      }
    }
    return areas;
  }

  static int column(String reference, int absent) {
    int column = 0;
    for (int i = 0; i < reference.length() && column <= COLUMNS; i++) {
      int letter = Character.toUpperCase(reference.charAt(i)) - 'A';
      column = letter >= 0 && letter < 26 ? column * 26 + letter + 1 : column;
    }
    return column == 0 ? absent : Math.min(column, COLUMNS) - 1;
  }

  static int row(String reference, int absent) {
    return (int)
            Math.max(1, Math.min(ROWS, Units.number(reference.replaceAll("\\D", ""), absent + 1)))
        - 1;
  }

  boolean hasColumn(int column) {
    return column >= left && column <= right;
  }
}
