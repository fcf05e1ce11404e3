package dev.lazaret.worker.paint;

import dev.lazaret.worker.css.Effort;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Finds the patches that touch an area. Each is filed in a grid whose cells are about its own size,
 * so a search looks at a few cells of each grid however long the page is.
 */
final class PatchIndex {
  private static final int SMALLEST_CELL = 64;

  /** A grid, by the size of its cells. */
  private record Grid(double width, double height) {}

  private record Cell(long column, long row) {}

  private final Map<Grid, Map<Cell, List<Mark.Patch>>> grids = new HashMap<>();
  private final Effort effort;

  PatchIndex(Effort effort) {
    this.effort = effort;
  }

  void add(Mark.Patch patch) {
    Rectangle2D bounds = patch.bounds;
    if (!bounds.isEmpty() && Double.isFinite(bounds.getMaxX() + bounds.getMaxY())) {
      var grid =
          new Grid(
              Math.max(4 * SMALLEST_CELL, cellSize(bounds.getWidth())),
              cellSize(bounds.getHeight()));
      var cell =
          new Cell(
              (long) Math.floor(bounds.getX() / grid.width),
              (long) Math.floor(bounds.getY() / grid.height));
      grids
          .computeIfAbsent(grid, key -> new HashMap<>())
          .computeIfAbsent(cell, key -> new ArrayList<>())
          .add(patch);
    }
  }

  private static double cellSize(double extent) {
    double size = SMALLEST_CELL;
    while (size < extent) {
      size *= 8;
    }
    return size;
  }

  void touching(Rectangle2D area, Consumer<Mark.Patch> found) {
    grids.forEach(
        (grid, cells) -> {
          // A patch is filed by its corner, and reaches at most into the next cell.
          long left = (long) Math.floor(area.getX() / grid.width) - 1;
          long top = (long) Math.floor(area.getY() / grid.height) - 1;
          double count = (area.getWidth() / grid.width + 2) * (area.getHeight() / grid.height + 2);
          if (!(count < cells.size())) {
            cells.values().forEach(patches -> check(patches, area, found));
            return;
          }
          for (int row = 0; row <= area.getHeight() / grid.height + 2; row++) {
            for (int column = 0; column <= area.getWidth() / grid.width + 2; column++) {
              check(cells.getOrDefault(new Cell(left + column, top + row), List.of()), area, found);
            }
          }
        });
  }

  private void check(List<Mark.Patch> patches, Rectangle2D area, Consumer<Mark.Patch> found) {
    effort.spend(patches.size());
    for (Mark.Patch patch : patches) {
      if (patch.bounds.intersects(area)) {
        found.accept(patch);
      }
    }
  }
}
