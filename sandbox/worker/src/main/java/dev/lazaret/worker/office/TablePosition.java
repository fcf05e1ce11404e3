package dev.lazaret.worker.office;

import java.util.ArrayList;
import java.util.List;

/** Where a cell stands in its table, from 0. A table style formats cells by it. */
public record TablePosition(int row, int rows, int column, int columns) {
  /** Returns the OOXML names of the edges that the cell lies on, strongest formatting first. */
  public List<String> edges() {
    var edges = new ArrayList<String>();
    if (row == 0) {
      edges.add("firstRow");
    }
    if (row == rows - 1) {
      edges.add("lastRow");
    }
    if (column == 0) {
      edges.add("firstCol");
    }
    if (column == columns - 1) {
      edges.add("lastCol");
    }
    return edges;
  }
}
