package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.ShapeStack;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shapes over a sheet, lowest first: which cells they cover, and what lies behind their text.
 */
final class SheetShapes {
  private final Worksheet sheet;
  private final List<OfficeShape> shapes = new ArrayList<>();
  private final List<CellRange> anchors = new ArrayList<>();

  /** The sheet's rows and columns must already have their final sizes. */
  SheetShapes(Worksheet sheet) {
    this.sheet = sheet;
  }

  /**
   * Adds a shape whose box is measured from the sheet's corner. It is hidden if the cells that it
   * is tied to are.
   */
  void add(OfficeShape shape, @Nullable CellRange tiedTo) {
    Box box = shape.box();
    CellRange anchor = tiedTo != null ? tiedTo : box == null ? CellRange.cell(0, 0) : cells(box, 0);
    boolean outside = box != null && (box.right() < 0 || box.bottom() < 0);
    shapes.add(
        shape.hiddenBy(
            HiddenReason.when(outside, RemovalRule.OFF_PAGE, "before the first row or column")));
    anchors.add(anchor);
    Box solid = shape.solid();
    if (solid == null
        || outside
        || shape.hiding() != null
        || sheet.hiding(anchor) != null
        || shape.fill().equals(OfficeFill.NONE)) {
      return;
    }
    // A cell counts as covered if less than a letter of it sticks out.
    CellRange reach = cells(solid, Legibility.MIN_POINTS);
    var inside =
        new CellRange(
            solid.y() < Legibility.MIN_POINTS ? 0 : reach.top() + 1,
            solid.x() < Legibility.MIN_POINTS ? 0 : reach.left() + 1,
            reach.bottom() - 1,
            reach.right() - 1);
    sheet.covers.add(new Worksheet.Over<>(inside, shape.fill()));
  }

  void finish() {
    var stack = new ShapeStack(null, shapes);
    for (int i = 0; i < shapes.size(); i++) {
      Box box = shapes.get(i).box();
      sheet.draw(
          anchors.get(i),
          new OfficeContent.Group(
              stack.content(i), box == null ? OfficeFill.NONE : ground(box), null));
    }
  }

  private OfficeFill ground(Box box) {
    CellRange cells = cells(box, -Legibility.MIN_POINTS);
    return sheet
        .fillAt(cells.top(), cells.left())
        .or(sheet.fillAt((cells.top() + cells.bottom()) / 2, (cells.left() + cells.right()) / 2));
  }

  private CellRange cells(Box box, double margin) {
    return new CellRange(
        sheet.heights.indexAt(box.y() - margin), sheet.widths.indexAt(box.x() - margin),
        sheet.heights.indexAt(box.bottom() + margin), sheet.widths.indexAt(box.right() + margin));
  }
}
