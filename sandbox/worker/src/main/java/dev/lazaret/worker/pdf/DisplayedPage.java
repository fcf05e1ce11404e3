package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Place;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;

/**
 * A page as it is displayed: cropped, turned, and measured from its top left corner.
 *
 * @param zoom how many points a unit of the page appears as
 */
record DisplayedPage(
    PDPage page, int number, AffineTransform toDisplay, Rectangle2D bounds, double zoom) {
  /** A viewer enlarges a page smaller than A6, and shrinks one larger than A1, whatever it says. */
  private static final double SHORTEST = 420;

  private static final double LONGEST = 2384;

  static DisplayedPage of(PDPage page, int number) {
    PDRectangle crop = page.getCropBox();
    var turn = AffineTransform.getQuadrantRotateInstance(page.getRotation() / 90);
    turn.scale(1, -1);
    Rectangle2D turned = turn.createTransformedShape(crop.toGeneralPath()).getBounds2D();
    turn.preConcatenate(AffineTransform.getTranslateInstance(-turned.getX(), -turned.getY()));
    double side = Math.max(1, Math.max(turned.getWidth(), turned.getHeight()));
    double shown = Math.max(SHORTEST, Math.min(LONGEST, side * page.getUserUnit()));
    var bounds = new Rectangle2D.Double(0, 0, turned.getWidth(), turned.getHeight());
    return new DisplayedPage(page, number, turn, bounds, shown / side);
  }

  Place place() {
    return Place.onPage(number);
  }

  Rectangle2D display(PDRectangle rectangle) {
    return toDisplay.createTransformedShape(rectangle.toGeneralPath()).getBounds2D();
  }
}
