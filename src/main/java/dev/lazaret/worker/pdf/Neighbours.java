package dev.lazaret.worker.pdf;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Finds the things whose boxes meet a box, without a pass over the whole page. */
final class Neighbours<T> {
  /** On an A4 page a cell then holds a few letters. */
  private static final int CELLS = 48;

  private final Rectangle2D page;
  private final List<T> things;
  private final Rectangle2D[] boxes;
  private final int[][] cells = new int[CELLS * CELLS][];
  private final int[] counts = new int[CELLS * CELLS];
  private final int[] seenIn;
  private int[] found = new int[64];
  private int search;

  Neighbours(Rectangle2D page, List<T> things, Function<T, Rectangle2D> boxOf) {
    this.page = page;
    this.things = things;
    boxes = things.stream().map(boxOf).toArray(Rectangle2D[]::new);
    seenIn = new int[boxes.length];
    for (int i = 0; i < boxes.length; i++) {
      for (int row = row(boxes[i].getY()); row <= row(boxes[i].getMaxY()); row++) {
        for (int column = column(boxes[i].getX()); column <= column(boxes[i].getMaxX()); column++) {
          add(row * CELLS + column, i);
        }
      }
    }
  }

  /** The things that meet a box, in their order; the search stops at {@code limit} of them. */
  List<T> at(Rectangle2D box, int limit) {
    search++;
    int size = 0;
    for (int row = row(box.getY()); row <= row(box.getMaxY()); row++) {
      for (int column = column(box.getX()); column <= column(box.getMaxX()); column++) {
        int cell = row * CELLS + column;
        for (int i = 0; i < counts[cell] && size < limit; i++) {
          int index = cells[cell][i];
          if (seenIn[index] != search && boxes[index].intersects(box)) {
            found = size == found.length ? Arrays.copyOf(found, 2 * size) : found;
            found[size++] = index;
          }
          seenIn[index] = search;
        }
      }
    }
    Arrays.sort(found, 0, size);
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
    return Math.max(0, Math.min(CELLS - 1, (int) (y / page.getHeight() * CELLS)));
  }

  private int column(double x) {
    return Math.max(0, Math.min(CELLS - 1, (int) (x / page.getWidth() * CELLS)));
  }
}
