package dev.lazaret.worker.pdf;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Finds the things whose boxes meet a box, without a pass over the whole page. */
final class SpatialIndex<T> {
  /** On an A4 page a cell then holds a few letters. */
  private static final int CELLS = 48;

  private final double columnsPerPoint;
  private final double rowsPerPoint;
  private final List<T> things;

  /** The four edges of each item are kept in one array, because this is a page's hottest loop. */
  private final double[] edges;

  private final int[][] cells = new int[CELLS * CELLS][];
  private final int[] counts = new int[CELLS * CELLS];
  private final int[] seenIn;
  private int[] found = new int[64];
  private int search;

  SpatialIndex(Rectangle2D page, List<T> things, Function<T, Rectangle2D> boxOf) {
    columnsPerPoint = CELLS / page.getWidth();
    rowsPerPoint = CELLS / page.getHeight();
    this.things = things;
    edges = new double[4 * things.size()];
    seenIn = new int[things.size()];
    for (int i = 0; i < seenIn.length; i++) {
      Rectangle2D box = boxOf.apply(things.get(i));
      edges[4 * i] = box.getX();
      edges[4 * i + 1] = box.getY();
      edges[4 * i + 2] = box.getMaxX();
      edges[4 * i + 3] = box.getMaxY();
      int lastRow = box.isEmpty() ? -1 : row(box.getMaxY());
      int lastColumn = column(box.getMaxX());
      for (int row = row(box.getY()); row <= lastRow; row++) {
        for (int column = column(box.getX()); column <= lastColumn; column++) {
          add(row * CELLS + column, i);
        }
      }
    }
  }

  /**
   * Returns the things that meet a box, in their order; the search stops at {@code limit} of them.
   */
  List<T> at(Rectangle2D box, int limit) {
    search++;
    int size = 0;
    double left = box.getX();
    double top = box.getY();
    double right = box.getMaxX();
    double bottom = box.getMaxY();
    int lastRow = box.isEmpty() ? -1 : row(bottom);
    int lastColumn = column(right);
    for (int row = row(top); row <= lastRow; row++) {
      for (int column = column(left); column <= lastColumn; column++) {
        int cell = row * CELLS + column;
        for (int i = 0; i < counts[cell] && size < limit; i++) {
          int index = cells[cell][i];
          if (edges[4 * index] < right
              && edges[4 * index + 2] > left
              && edges[4 * index + 1] < bottom
              && edges[4 * index + 3] > top
              && seenIn[index] != search) {
            found = size == found.length ? Arrays.copyOf(found, 2 * size) : found;
            found[size++] = index;
            seenIn[index] = search;
          }
        }
      }
    }
    if (size > 1) {
      Arrays.sort(found, 0, size);
    }
    var met = new ArrayList<T>(size);
    for (int i = 0; i < size; i++) {
      met.add(things.get(found[i]));
    }
    return met;
  }

  private void add(int cell, int index) {
    if (counts[cell] == 0) {
      cells[cell] = new int[8];
    } else if (counts[cell] == cells[cell].length) {
      cells[cell] = Arrays.copyOf(cells[cell], 2 * counts[cell]);
    }
    cells[cell][counts[cell]++] = index;
  }

  private int row(double y) {
    return Math.max(0, Math.min(CELLS - 1, (int) (y * rowsPerPoint)));
  }

  private int column(double x) {
    return Math.max(0, Math.min(CELLS - 1, (int) (x * columnsPerPoint)));
  }
}
