package dev.lazaret.worker.pdf;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;

/** Arithmetic on rectangles. */
final class Rectangles {
  private static final double EXACT = 0.01;

  private Rectangles() {}

  /** Returns the part of {@code box} that lies in {@code other}, from 0 to 1. */
  static double share(Rectangle2D box, Rectangle2D other) {
    double width = Math.min(box.getMaxX(), other.getMaxX()) - Math.max(box.getX(), other.getX());
    double height = Math.min(box.getMaxY(), other.getMaxY()) - Math.max(box.getY(), other.getY());
    return width > 0 && height > 0 ? width * height / size(box) : 0;
  }

  static double size(Rectangle2D box) {
    return box.getWidth() * box.getHeight();
  }

  static Rectangle2D grown(Rectangle2D box, double margin) {
    return new Rectangle2D.Double(
        box.getX() - margin,
        box.getY() - margin,
        box.getWidth() + 2 * margin,
        box.getHeight() + 2 * margin);
  }

  static Rectangle2D transformed(Rectangle2D box, AffineTransform by) {
    double width =
        Math.abs(by.getScaleX()) * box.getWidth() + Math.abs(by.getShearX()) * box.getHeight();
    double height =
        Math.abs(by.getShearY()) * box.getWidth() + Math.abs(by.getScaleY()) * box.getHeight();
    double[] middle = {box.getCenterX(), box.getCenterY()};
    by.transform(middle, 0, middle, 0, 1);
    return new Rectangle2D.Double(middle[0] - width / 2, middle[1] - height / 2, width, height);
  }

  /** Returns whether a shape is one rectangle with level and upright sides. */
  static boolean isRectangle(Shape shape) {
    Rectangle2D bounds = shape.getBounds2D();
    var point = new double[6];
    int corners = 0;
    int previous = -1;
    int steps = 0;
    for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
      int type = path.currentSegment(point);
      if (type == PathIterator.SEG_CLOSE) {
        continue;
      }
      boolean right = Math.abs(point[0] - bounds.getMaxX()) < EXACT;
      boolean bottom = Math.abs(point[1] - bounds.getMaxY()) < EXACT;
      int corner = (right ? 1 : 0) | (bottom ? 2 : 0);
      if (type != (steps == 0 ? PathIterator.SEG_MOVETO : PathIterator.SEG_LINETO)
          || (!right && Math.abs(point[0] - bounds.getX()) >= EXACT)
          || (!bottom && Math.abs(point[1] - bounds.getY()) >= EXACT)
          || (steps > 0 && (corner ^ previous) == 3)
          || ++steps > 5) {
        return false;
      }
      corners |= 1 << corner;
      previous = corner;
    }
    return corners == 0b1111;
  }
}
