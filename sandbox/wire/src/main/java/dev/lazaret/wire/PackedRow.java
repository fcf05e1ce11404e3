package dev.lazaret.wire;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * A table's row of plain cells, kept as one string. As objects, a cell takes some 120 bytes besides
 * its text, and a workbook has millions.
 */
public final class PackedRow extends AbstractList<Cell> implements RandomAccess {
  private final String text;
  private final int[] ends;

  private PackedRow(String text, int[] ends) {
    this.text = text;
    this.ends = ends;
  }

  /**
   * Returns an equal row, which is packed unless a cell is merged or has a link, a box, a style or
   * several spans.
   */
  public static List<Cell> of(List<Cell> cells) {
    var text = new StringBuilder();
    int[] ends = new int[cells.size()];
    for (int i = 0; i < ends.length; i++) {
      Cell cell = cells.get(i);
      if (cell.spans().size() > 1 || !cell.equals(Cell.of(cell.text()))) {
        return cells;
      }
      ends[i] = text.append(cell.text()).length();
    }
    return new PackedRow(text.toString(), ends);
  }

  /** Returns the cells' text with nothing between them. */
  public String text() {
    return text;
  }

  @Override
  public Cell get(int index) {
    return Cell.of(text.substring(index == 0 ? 0 : ends[index - 1], ends[index]));
  }

  @Override
  public int size() {
    return ends.length;
  }
}
