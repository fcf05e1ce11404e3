package dev.lazaret.worker.sheet;

import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.office.DrawingShapes;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.Part;
import dev.lazaret.worker.office.Scene;
import dev.lazaret.worker.office.Shape;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.office.Units;
import dev.lazaret.worker.office.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The shapes, pictures and charts over a sheet's cells. */
final class XlsxDrawings {
  /** Shapes are placed as if every row were this high and every column this wide, in points. */
  private static final double ROW = 15;

  private static final double COLUMN = 48;

  private final Sheet sheet;
  private final Theme theme;

  XlsxDrawings(Sheet sheet, Theme theme) {
    this.sheet = sheet;
    this.theme = theme;
  }

  void read(Part drawing) {
    var reader = new DrawingShapes(theme, drawing, new DrawingShapes.Host() {});
    var shapes = new ArrayList<Shape>();
    var areas = new ArrayList<Area>();
    for (Xml anchor : drawing.xml().children()) {
      Xml from = anchor.child("xdr:from");
      Xml to = anchor.child("xdr:to");
      double x = position(from, "col", COLUMN) + anchor.child("xdr:pos").number("x", 0) * Units.EMU;
      double y = position(from, "row", ROW) + anchor.child("xdr:pos").number("y", 0) * Units.EMU;
      double width =
          to.exists()
              ? position(to, "col", COLUMN) - x
              : anchor.child("xdr:ext").number("cx", 0) * Units.EMU;
      double height =
          to.exists()
              ? position(to, "row", ROW) - y
              : anchor.child("xdr:ext").number("cy", 0) * Units.EMU;
      var area =
          new Area(
              index(from, "row"),
              index(from, "col"),
              to.exists() ? index(to, "row") : Area.ROWS,
              to.exists() ? index(to, "col") : Area.COLUMNS);
      List<Shape> found = reader.read(anchor, Units.box(x, y, width, height));
      if (to.exists()
          && found.size() == 1
          && found.get(0).hiding() == null
          && Objects.equals(found.get(0).solid(), found.get(0).box())) {
        // The cells at the corners are covered only in part, unless the shape starts at their edge.
        int top = area.top() + (offset(from, "row") < Legibility.MIN_POINTS ? 0 : 1);
        int left = area.left() + (offset(from, "col") < Legibility.MIN_POINTS ? 0 : 1);
        sheet.covers.add(
            new Sheet.Over<>(
                new Area(top, left, area.bottom() - 1, area.right() - 1), found.get(0).fill()));
      }
      for (Shape shape : found) {
        // Boxes are rough here, so that we cannot tell which lines they cut off.
        Shape.Body body = shape.body();
        shapes.add(
            new Shape(
                shape.box(),
                shape.solid(),
                shape.fill(),
                new Shape.Body(body.content(), null, 0, true, body.clips()),
                shape.hiding()));
        areas.add(area);
      }
    }
    var scene = new Scene(null, shapes);
    for (int i = 0; i < shapes.size(); i++) {
      sheet.draw(areas.get(i), Flow.hidden(null, scene.content(i)));
    }
  }

  private static int index(Xml marker, String axis) {
    return (int)
        Math.max(0, Math.min(Area.ROWS, Units.number(marker.child("xdr:" + axis).text(), 0)));
  }

  private static double offset(Xml marker, String axis) {
    return Units.length(marker.child("xdr:" + axis + "Off").text(), Units.EMU, 0);
  }

  private static double position(Xml marker, String axis, double size) {
    return index(marker, axis) * size + offset(marker, axis);
  }
}
