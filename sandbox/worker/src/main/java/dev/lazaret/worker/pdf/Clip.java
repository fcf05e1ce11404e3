package dev.lazaret.worker.pdf;

import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of the page that paint can reach.
 *
 * @param shapes the clipping paths that are not plain rectangles
 * @param known false once there were too many of them to keep
 */
record Clip(Rectangle2D bounds, List<Shape> shapes, boolean known) {
  private static final int MAX_SHAPES = 8;

  /** A box is sampled at this many points each way. */
  private static final int SAMPLES = 12;

  static Clip of(Rectangle2D bounds) {
    return new Clip(bounds, List.of(), true);
  }

  Clip within(Shape shape) {
    Rectangle2D narrowed = bounds.createIntersection(shape.getBounds2D());
    if (Rectangles.isRectangle(shape)) {
      return new Clip(narrowed, shapes, known);
    }
    if (shapes.size() == MAX_SHAPES) {
      return new Clip(narrowed, shapes, false);
    }
    var more = new ArrayList<>(shapes);
    more.add(shape);
    return new Clip(narrowed, more, known);
  }

  /** Returns an upper bound on the share of a box that is inside the clip. */
  double share(Rectangle2D box) {
    double share = Rectangles.share(box, bounds);
    for (int i = 0; share > 0 && i < shapes.size(); i++) {
      share = shapes.get(i).intersects(box) ? share : 0;
    }
    return share;
  }

  /** Estimates the share of a box that is inside the bounds of any of the clips. */
  static double share(List<Clip> clips, Rectangle2D box) {
    int inside = 0;
    for (int column = 0; column < SAMPLES; column++) {
      for (int row = 0; row < SAMPLES; row++) {
        double x = box.getX() + box.getWidth() * (column + 0.5) / SAMPLES;
        double y = box.getY() + box.getHeight() * (row + 0.5) / SAMPLES;
        inside += clips.stream().anyMatch(clip -> clip.bounds.contains(x, y)) ? 1 : 0;
      }
    }
    return (double) inside / (SAMPLES * SAMPLES);
  }

  /** Returns whether {@link #share} is the true part, and not only a bound. */
  boolean isExact(Rectangle2D box) {
    for (Shape shape : shapes) {
      if (!shape.contains(box)) {
        return false;
      }
    }
    return known;
  }
}
