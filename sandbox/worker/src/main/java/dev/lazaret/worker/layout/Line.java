package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** One line of words and inline boxes, which are aligned once it is full. */
final class Line {
  /** Something on the line: its area, relative to the baseline, and what to tell once it is set. */
  private record Part(Rectangle2D area, Runnable onSet) {}

  final double left;
  final double right;
  double cursor;
  boolean empty = true;
  private double above;
  private double below;
  private final List<Part> parts = new ArrayList<>();

  Line(double left, double right, double indent) {
    this.left = left;
    this.right = right;
    cursor = left + indent;
  }

  boolean fits(double width) {
    return cursor + width <= right + 0.5;
  }

  void add(Rectangle2D area, Runnable onSet) {
    parts.add(new Part(area, onSet));
  }

  void reach(double ascent, double height) {
    above = empty ? ascent : Math.max(above, ascent);
    below = empty ? height - ascent : Math.max(below, height - ascent);
    empty = false;
  }

  /** Moves everything to its place under {@code top}, and returns the line's height. */
  double set(double top, Style block) {
    if (!empty) {
      reach(Glyphs.ascent(block), Glyphs.lineHeight(block));
    }
    boolean mirrored = block.is(Property.DIRECTION, "rtl");
    String side = block.keyword(Property.TEXT_ALIGN);
    double share = Layout.alignment(block, Property.TEXT_ALIGN);
    share = mirrored && (side.equals("left") || side.endsWith("right")) ? 1 - share : share;
    double shift = Math.max(0, right - cursor) * share;
    for (Part part : parts) {
      Rectangle2D area = part.area;
      double x = mirrored ? left + right - area.getMaxX() - shift : area.getX() + shift;
      area.setRect(x, area.getY() + top + above, area.getWidth(), area.getHeight());
      part.onSet.run();
    }
    return above + below;
  }
}
