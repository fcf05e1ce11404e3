package dev.lazaret.worker.paint;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Effort;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a box's ancestors do to all that it paints. Page coordinates are those before any scrolling.
 *
 * @param matrix from the box's coordinates to the page's
 * @param plane null for what is fixed to the screen
 */
record Surround(
    AffineTransform matrix, @Nullable Plane plane, @Nullable Clip clip, @Nullable Group group) {
  /** A shape in page coordinates, outside which nothing is painted. */
  record Clip(
      Shape shape, @Nullable Plane plane, @Nullable Clip outer, RemovalRule rule, String cause) {}

  /** A subtree that is painted by itself and then faded, filtered, masked or blended. */
  static final class Group {
    final Style style;
    final @Nullable Plane plane;
    final @Nullable Group outer;
    final int depth;
    final double opacity;

    /** In page coordinates; all of them let through only what their alpha says. */
    final List<Fill> masks = new ArrayList<>();

    final List<SvgFilter> filters = new ArrayList<>(0);

    /** What the group's filters and opacity make of a colour. */
    Colour apply(Colour colour, Effort effort) {
      Colour result = colour;
      for (SvgFilter filter : filters) {
        effort.spend(20 * filter.size());
        result = filter.apply(result, style.fontSize());
      }
      effort.spend(style.get(Property.FILTER).size());
      return Effects.faded(Effects.filtered(result, style.get(Property.FILTER)), opacity);
    }

    Group(Style style, @Nullable Plane plane, @Nullable Group outer) {
      this.style = style;
      this.plane = plane;
      this.outer = outer;
      depth = outer == null ? 1 : outer.depth + 1;
      opacity = style.fraction(Property.OPACITY);
    }
  }

  Surround through(AffineTransform step) {
    var product = new AffineTransform(matrix);
    product.concatenate(step);
    return new Surround(product, plane, clip, group);
  }

  /** Cut to a shape in the box's own coordinates. */
  Surround cut(Shape shape, RemovalRule rule, String cause) {
    return new Surround(
        matrix, plane, new Clip(Scene.moved(shape, matrix), plane, clip, rule, cause), group);
  }

  /** The fill as it lies on the page. */
  Fill placed(Fill fill) {
    if (fill instanceof Fill.Flat) {
      return fill;
    }
    AffineTransform back = Transforms.inverse(matrix);
    return (x, y) -> {
      double[] point = {x, y};
      if (back == null) {
        return Colour.TRANSPARENT;
      }
      back.transform(point, 0, point, 0, 1);
      return fill.at(point[0], point[1]);
    };
  }
}
