package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;

/** Converts between the displayed page and the frame in which text of some direction is level. */
public final class RotatedCoordinates {
  private RotatedCoordinates() {}

  static Box toPage(Box box, int angle) {
    if (angle == 0) {
      return box;
    }
    var turn = AffineTransform.getRotateInstance(Math.toRadians(angle));
    return box(turn.createTransformedShape(rectangle(box)).getBounds2D());
  }

  public static Box fromPage(Box box, int angle) {
    return toPage(box, -angle);
  }

  public static Box box(Rectangle2D area) {
    return new Box(
        (float) area.getX(),
        (float) area.getY(),
        (float) area.getWidth(),
        (float) area.getHeight());
  }

  public static Rectangle2D rectangle(Box box) {
    return new Rectangle2D.Float(box.x(), box.y(), box.width(), box.height());
  }
}
