package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.office.Fill;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.Hiding;
import dev.lazaret.worker.office.Scene;
import dev.lazaret.worker.office.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shapes over a sheet, lowest first: which cells they cover, and what lies behind their text.
 */
final class Overlay {
  private final Sheet sheet;
  private final List<Shape> shapes = new ArrayList<>();
  private final List<Area> anchors = new ArrayList<>();

  /** An overlay for a sheet whose rows and columns have their final sizes. */
  Overlay(Sheet sheet) {
    this.sheet = sheet;
  }

  /**
   * Adds a shape whose box is measured from the sheet's corner. It is hidden if the cells that it
   * is tied to are.
   */
  void add(Shape shape, @Nullable Area tiedTo) {
    Box box = shape.box();
    Area anchor = tiedTo != null ? tiedTo : box == null ? Area.cell(0, 0) : cells(box, 0);
    boolean outside = box != null && (box.right() < 0 || box.bottom() < 0);
    shapes.add(
        shape.hiddenBy(
            Hiding.when(outside, RemovalRule.OFF_PAGE, "before the first row or column")));
    anchors.add(anchor);
    Box solid = shape.solid();
    if (solid == null
        || outside
        || shape.hiding() != null
        || sheet.hiding(anchor) != null
        || shape.fill().equals(Fill.NONE)) {
      return;
    }
    // A cell counts as covered if less than a letter of it sticks out.
    Area reach = cells(solid, Legibility.MIN_POINTS);
    var inside =
        new Area(
            solid.y() < Legibility.MIN_POINTS ? 0 : reach.top() + 1,
            solid.x() < Legibility.MIN_POINTS ? 0 : reach.left() + 1,
            reach.bottom() - 1,
            reach.right() - 1);
    sheet.covers.add(new Sheet.Over<>(inside, shape.fill()));
  }

  void finish() {
    var scene = new Scene(null, shapes);
    for (int i = 0; i < shapes.size(); i++) {
      Box box = shapes.get(i).box();
      sheet.draw(
          anchors.get(i),
          new Flow.Group(scene.content(i), box == null ? Fill.NONE : ground(box), null));
    }
  }

  private Fill ground(Box box) {
    Area cells = cells(box, -Legibility.MIN_POINTS);
    return sheet
        .fillAt(cells.top(), cells.left())
        .or(sheet.fillAt((cells.top() + cells.bottom()) / 2, (cells.left() + cells.right()) / 2));
  }

  private Area cells(Box box, double margin) {
    return new Area(
        sheet.heights.indexAt(box.y() - margin), sheet.widths.indexAt(box.x() - margin),
        sheet.heights.indexAt(box.bottom() + margin), sheet.widths.indexAt(box.right() + margin));
  }
}
