package dev.lazaret.worker.sheet;

import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.DrawingShapes;
import dev.lazaret.worker.office.OoxmlPart;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.xml.Xml;

/** The shapes, pictures and charts over a sheet's cells. */
final class XlsxDrawings {
  private XlsxDrawings() {}

  static void read(OoxmlPart drawing, Theme theme, Worksheet sheet) {
    var reader = new DrawingShapes(theme, drawing, new DrawingShapes.Host() {});
    var shapes = new SheetShapes(sheet);
    for (Xml anchor : drawing.xml().children()) {
      Xml from = anchor.child("xdr:from");
      Xml to = anchor.child("xdr:to");
      double x = position(from, "col", sheet.widths) + anchor.child("xdr:pos").emus("x");
      double y = position(from, "row", sheet.heights) + anchor.child("xdr:pos").emus("y");
      double width =
          to.exists() ? position(to, "col", sheet.widths) - x : anchor.child("xdr:ext").emus("cx");
      double height =
          to.exists() ? position(to, "row", sheet.heights) - y : anchor.child("xdr:ext").emus("cy");
      CellRange tiedTo =
          to.exists()
              ? new CellRange(
                  index(from, "row"), index(from, "col"), index(to, "row"), index(to, "col"))
              : null;
      reader
          .read(anchor, Units.box(x, y, width, height))
          .forEach(shape -> shapes.add(shape, tiedTo));
    }
    shapes.finish();
  }

  private static int index(Xml marker, String axis) {
    return (int)
        Math.max(0, Math.min(CellRange.ROWS, Units.number(marker.child("xdr:" + axis).text(), 0)));
  }

  private static double position(Xml marker, String name, RowOrColumnSizes axis) {
    return axis.start(index(marker, name))
        + Units.length(marker.child("xdr:" + name + "Off").text(), Units.EMU, 0);
  }
}
