package dev.lazaret.worker.layout;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The floats of one flow, seen from a box whose corner is at {@code (x, y)} in it. */
record Floats(List<Placed> placed, double x, double y) {
  /** Only the latest floats bear on a line, and looking at all would take quadratic time. */
  private static final int REMEMBERED = 48;

  record Placed(Rectangle2D area, boolean left) {}

  /** The room between the floats, and how far down it stays so. */
  record Gap(double left, double right, double until) {}

  Floats() {
    this(new ArrayList<>(), 0, 0);
  }

  Floats from(double dx, double dy) {
    return new Floats(placed, x + dx, y + dy);
  }

  Gap at(double top, double left, double right) {
    var gap = new Gap(left, right, Double.POSITIVE_INFINITY);
    for (Placed one : placed) {
      if (one.area.getY() - y <= top + 1 && one.area.getMaxY() - y > top + 0.01) {
        gap =
            new Gap(
                one.left ? Math.max(gap.left, one.area.getMaxX() - x) : gap.left,
                one.left ? gap.right : Math.min(gap.right, one.area.getX() - x),
                Math.min(gap.until, one.area.getMaxY() - y));
      }
    }
    return gap;
  }

  /** The first height from {@code top} on at which something this wide fits. */
  double fitting(double top, double left, double right, double width) {
    double level = top;
    for (int i = 0; i < placed.size(); i++) {
      Gap gap = at(level, left, right);
      if (gap.right - gap.left >= width - 1 || Double.isInfinite(gap.until)) {
        break;
      }
      level = gap.until;
    }
    return level;
  }

  void add(double left, double top, double width, double height, boolean onLeft) {
    if (placed.size() == REMEMBERED) {
      placed.remove(Collections.min(placed, Comparator.comparingDouble(one -> one.area.getMaxY())));
    }
    placed.add(new Placed(new Rectangle2D.Double(x + left, y + top, width, height), onLeft));
  }

  /** The bottom of the floats on the sides that a value of {@code clear} names. */
  double cleared(String sides) {
    double bottom = Double.NEGATIVE_INFINITY;
    for (Placed one : placed) {
      if (sides.equals("both") || (!sides.equals("none") && one.left == isLeft(sides))) {
        bottom = Math.max(bottom, one.area.getMaxY() - y);
      }
    }
    return bottom;
  }

  static boolean isLeft(String side) {
    return side.equals("left") || side.equals("inline-start");
  }
}
