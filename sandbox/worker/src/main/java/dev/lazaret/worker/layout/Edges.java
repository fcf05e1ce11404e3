package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.geom.Rectangle2D;

/** The widths of a box's four margins, borders or paddings. */
public record Edges(double top, double right, double bottom, double left) {
  static final Edges NONE = new Edges(0, 0, 0, 0);

  /** An automatic margin counts as none. */
  static Edges margin(Style style, double whole) {
    return of(side -> Sizing.or(style.length(Property.MARGIN_TOP.side(side), whole), 0));
  }

  static Edges padding(Style style, double whole) {
    return of(
        side -> Math.max(0, Sizing.or(style.length(Property.PADDING_TOP.side(side), whole), 0)));
  }

  static Edges border(Style style) {
    return of(
        side ->
            lineWidth(
                style, Property.BORDER_TOP_STYLE.side(side), Property.BORDER_TOP_WIDTH.side(side)));
  }

  public static double lineWidth(Style style, Property kind, Property width) {
    if (!style.sets(kind) || style.is(kind, "hidden")) {
      return 0;
    }
    return Sizing.or(
        style.length(width, 0), style.is(width, "thin") ? 1 : style.is(width, "thick") ? 5 : 3);
  }

  private static Edges of(java.util.function.IntToDoubleFunction side) {
    var edges =
        new Edges(
            side.applyAsDouble(0),
            side.applyAsDouble(1),
            side.applyAsDouble(2),
            side.applyAsDouble(3));
    return edges.equals(NONE) ? NONE : edges;
  }

  public Edges plus(Edges other) {
    return new Edges(
        top + other.top, right + other.right, bottom + other.bottom, left + other.left);
  }

  double across() {
    return left + right;
  }

  double down() {
    return top + bottom;
  }

  public Rectangle2D inside(Rectangle2D outer) {
    return new Rectangle2D.Double(
        outer.getX() + left,
        outer.getY() + top,
        Math.max(0, outer.getWidth() - across()),
        Math.max(0, outer.getHeight() - down()));
  }
}
