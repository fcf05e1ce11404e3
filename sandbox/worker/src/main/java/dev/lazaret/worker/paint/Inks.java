package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** The colours in which letters can be made out: their fill, their stroke and their shadows. */
final class Inks {
  /** Letters that are blurred by more than this share of their size run together. */
  static final double MAX_BLUR = 0.2;

  private Inks() {}

  static List<Fill> of(Style style, boolean inDrawing, Rectangle2D bounds, Pictures pictures) {
    List<Fill> inks = new ArrayList<>(1);
    Colour fill = style.colour(inDrawing ? Property.FILL : Property.TEXT_FILL_COLOR);
    inks.add(
        inDrawing
            ? svg(style, Property.FILL, Property.FILL_OPACITY, bounds, pictures)
            : new Fill.Flat(fill));
    // A line of less than a pixel covers only that share of each.
    if (inDrawing && style.sets(Property.STROKE)) {
      inks.add(
          faded(
              svg(style, Property.STROKE, Property.STROKE_OPACITY, bounds, pictures),
              Math.min(1, strokeWidth(style))));
    } else if (!inDrawing && style.sets(Property.TEXT_STROKE_WIDTH)) {
      double width = style.length(Property.TEXT_STROKE_WIDTH, 0);
      Colour stroke = style.colour(Property.TEXT_STROKE_COLOR);
      if (width > style.fontSize() / 4 && stroke.alpha() > 0.9) {
        return List.of();
      }
      inks.add(new Fill.Flat(Effects.faded(stroke, width < 1 ? width : 1)));
    }
    Shadow.list(style, Property.TEXT_SHADOW)
        .forEach(shadow -> inks.add(new Fill.Flat(shade(shadow, fill, style.fontSize()))));
    for (Term filter : style.get(Property.FILTER)) {
      if (filter.calls("drop-shadow") && !Decorations.hasBackground(style)) {
        inks.add(
            new Fill.Flat(
                Effects.faded(
                    shade(Shadow.of(filter.arguments(), style), fill, style.fontSize()),
                    fill.alpha())));
      }
    }
    return inks;
  }

  private static Colour shade(Shadow shadow, Colour fill, double size) {
    double distance = Math.hypot(shadow.x(), shadow.y());
    boolean sharp = shadow.blur() / 2 <= MAX_BLUR * size;
    if (distance > 2 * size || (!sharp && fill.alpha() < 0.5)) {
      return Colour.TRANSPARENT;
    }
    // Blur spreads a stroke's ink over its whole radius.
    Colour thinned =
        Effects.faded(shadow.colour(), Math.min(1, size / 8 / Math.max(1e-9, shadow.blur())));
    return distance + shadow.blur() < 0.5 ? fill.over(thinned) : thinned;
  }

  static Fill svg(
      Style style, Property paint, Property opacity, Rectangle2D bounds, Pictures pictures) {
    return faded(pictures.paint(style, paint, bounds), style.fraction(opacity));
  }

  static double strokeWidth(Style style) {
    double length = style.length(Property.STROKE_WIDTH, 100);
    return Double.isNaN(length) ? style.number(Property.STROKE_WIDTH) : length;
  }

  static Fill faded(Fill fill, double opacity) {
    if (fill instanceof Fill.Flat flat) {
      return new Fill.Flat(Effects.faded(flat.colour(), opacity));
    }
    return (x, y) -> {
      Colour colour = fill.at(x, y);
      return colour != null
          ? Effects.faded(colour, opacity)
          : opacity < 0.1 ? Colour.TRANSPARENT : null;
    };
  }
}
