package dev.lazaret.worker.browser;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.PagePicture;
import dev.lazaret.worker.image.Pixels;
import java.awt.geom.Rectangle2D;
import java.util.Map;

/** Draws a page for a reviewer, as page 1. A box on it is in points, at 96 pixels to the inch. */
public final class WholePage {
  private static final float POINTS_PER_PIXEL = 0.75f;

  /** A longer page is drawn smaller, down to a quarter, and then cut off. */
  private static final double MAX_HEIGHT = 6000;

  private WholePage() {}

  /** The page is laid out anew for this, so it must come after the judgement. */
  public static PagePicture picture(Tab tab) {
    tab.top().call("pageDown", true);
    double length =
        tab.call("Page.getLayoutMetrics", Map.of()).at("/cssContentSize/height").asDouble();
    double height = Math.min(4 * MAX_HEIGHT, Math.max(Tab.HEIGHT, length));
    var clip =
        Map.of(
            "x",
            0,
            "y",
            0,
            "width",
            Tab.WIDTH,
            "height",
            height,
            "scale",
            Math.min(1, MAX_HEIGHT / height));
    Pixels pixels =
        Tab.decode(
            tab.call(
                "Page.captureScreenshot",
                Map.of("clip", clip, "captureBeyondViewport", true, "optimizeForSpeed", true)));
    return new PagePicture(
        1, points(Tab.WIDTH), points(height), pixels.width(), pixels.height(), pixels.bytes());
  }

  public static Box box(Rectangle2D area) {
    return new Box(
        points(area.getX()),
        points(area.getY()),
        points(area.getWidth()),
        points(area.getHeight()));
  }

  /** The wire takes no number beyond a million. */
  private static float points(double pixels) {
    return (float) Math.max(-500_000, Math.min(500_000, pixels)) * POINTS_PER_PIXEL;
  }
}
