package dev.lazaret.worker.pdf;

import dev.lazaret.worker.Colour;
import java.awt.geom.Rectangle2D;
import org.jspecify.annotations.Nullable;

/**
 * Paint other than text, which may lie behind a glyph or cover it.
 *
 * @param colour null where only pixels can tell: images, patterns, blending, soft masks
 * @param thickness the width of a stroke
 */
record PaintedArea(int order, Kind kind, Clip area, @Nullable Colour colour, double thickness) {
  enum Kind {
    FILL,
    STROKE,
    IMAGE,
    /** An image that nothing behind it shows through. */
    OPAQUE_IMAGE
  }

  /** Returns an upper bound on the share of a box that is painted. */
  double share(Rectangle2D box) {
    double share = area.share(box);
    if (kind != Kind.STROKE) {
      return share;
    }
    Rectangle2D reach = area.bounds();
    double across = Math.min(box.getWidth(), reach.getWidth());
    double down = Math.min(box.getHeight(), reach.getHeight());
    return Math.min(
        share, thickness * Math.sqrt(across * across + down * down) / Rectangles.size(box));
  }

  boolean fills(Rectangle2D box) {
    return kind != Kind.STROKE && Rectangles.share(box, area.bounds()) > 0.98 && area.isExact(box);
  }

  boolean hides(Rectangle2D box) {
    return (kind == Kind.OPAQUE_IMAGE || (colour != null && colour.alpha() == 1)) && fills(box);
  }
}
