package dev.lazaret.worker.paint;

import dev.lazaret.worker.css.Calc;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Content that scrolls together: the page's, or that of a box with scroll bars. */
final class Plane {
  /** Nobody scrolls on through more emptiness than this: three screens down, a little sideways. */
  private static final double PATIENCE_DOWN = 3 * Calc.SCREEN_HEIGHT;

  private static final double PATIENCE_ACROSS = 200;

  /** Null for the page, which scrolls under what is fixed to the screen. */
  final @Nullable Plane outer;

  final Rectangle2D port;
  private final boolean across;
  private final boolean down;
  private final boolean rightToLeft;
  private final List<Rectangle2D> content = new ArrayList<>();
  private double bottom;
  private double reachDown;
  private double reachAcross;

  Plane(
      @Nullable Plane outer, Rectangle2D port, boolean across, boolean down, boolean rightToLeft) {
    this.outer = outer;
    this.port = port;
    this.across = across;
    this.down = down;
    this.rightToLeft = rightToLeft;
  }

  /** Notes something that makes the plane longer. */
  void extend(Rectangle2D area) {
    bottom = area.getMaxY() > bottom ? area.getMaxY() : bottom;
  }

  /** Notes something that a reader sees, and that leads the eye on. */
  void show(Rectangle2D area) {
    content.add(area);
  }

  /**
   * How far to scroll so that an area comes as near as it can to this share of the port's height.
   */
  Point2D scrollTo(Rectangle2D area, double aim) {
    boolean beyond = rightToLeft ? area.getX() < port.getX() : area.getMaxX() > port.getMaxX();
    double sideways = rightToLeft ? area.getX() - port.getX() : area.getMaxX() - port.getMaxX();
    double wanted = area.getCenterY() - port.getY() - aim * port.getHeight();
    boolean scrolls = down || outer == null;
    return new Point2D.Double(
        across && beyond ? sideways : 0,
        scrolls ? Math.max(0, Math.min(wanted, bottom - port.getMaxY())) : 0);
  }

  /** Finds how far the content goes on without a long gap. Call it once all is shown. */
  void survey() {
    // Scripts often lock a page and unlock it again, so text that goes straight on still counts.
    double patience = down ? PATIENCE_DOWN : PATIENCE_ACROSS;
    reachDown = reach(port.getMaxY(), patience, Rectangle2D::getY, Rectangle2D::getMaxY);
    reachAcross = reach(far(port) - PATIENCE_ACROSS, PATIENCE_ACROSS, this::near, this::far);
  }

  boolean reaches(Rectangle2D area) {
    return area.getY() <= reachDown && near(area) <= reachAcross;
  }

  private double near(Rectangle2D area) {
    return rightToLeft ? -area.getMaxX() : area.getX();
  }

  private double far(Rectangle2D area) {
    return near(area) + area.getWidth();
  }

  private double reach(
      double from,
      double patience,
      ToDoubleFunction<Rectangle2D> start,
      ToDoubleFunction<Rectangle2D> end) {
    content.sort(Comparator.comparingDouble(start));
    double reach = from + patience;
    for (Rectangle2D area : content) {
      if (start.applyAsDouble(area) <= reach) {
        reach = Math.max(reach, end.applyAsDouble(area) + patience);
      }
    }
    return reach;
  }
}
