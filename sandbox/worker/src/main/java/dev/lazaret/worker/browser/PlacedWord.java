package dev.lazaret.worker.browser;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A word with its rectangle in the window and its size there. */
record PlacedWord(PageWord word, Measurement measurement, Rectangle2D box, double em) {
  private static final double POINTS_PER_PIXEL = 0.75;

  /** Letters that advance by less than this share of their size lie in a heap. */
  private static final double MIN_ADVANCE = 0.17;

  /** A picture smaller than this, in pixels, shows nothing. */
  private static final double MIN_PICTURE = 5;

  static PlacedWord of(PageWord word, Measurement measurement, AffineTransform toWindow) {
    List<Double> numbers = measurement.box();
    var inFrame =
        new Rectangle2D.Double(numbers.get(0), numbers.get(1), numbers.get(2), numbers.get(3));
    Rectangle2D box = toWindow.createTransformedShape(inFrame).getBounds2D();
    double thickness =
        measurement.upright() ? box.getHeight() : Math.max(box.getWidth(), box.getHeight());
    return new PlacedWord(
        word, measurement, box, Math.min(thickness, measurement.em() * toWindow.getScaleY()));
  }

  /** What hides it whatever the pixels say. */
  @Nullable Hiding veto() {
    if (measurement.veto() != null) {
      return measurement.veto();
    }
    boolean tiny =
        word.isPicture()
            ? Math.min(box.getWidth(), box.getHeight()) < MIN_PICTURE
            : !Legibility.largeEnough(em * POINTS_PER_PIXEL)
                || box.getWidth() < 0.5
                || (measurement.upright()
                    && word.letters() > 2
                    && box.getWidth() < MIN_ADVANCE * em * word.letters());
    if (!tiny) {
      return null;
    }
    // Letters past the end of a path have no size either.
    Hiding suspect = measurement.suspect();
    return suspect != null && suspect.rule() == RemovalRule.NOT_PAINTED
        ? suspect
        : new Hiding(RemovalRule.TINY, measurement.size());
  }

  /** Whether the ink of either could be taken for that of the other. */
  boolean overlaps(PlacedWord other) {
    if (!box.intersects(other.box)) {
      return false;
    }
    Rectangle2D common = box.createIntersection(other.box);
    // A word that is drawn twice in one place, for an effect, is one word.
    boolean twin =
        !word.isPicture()
            && word.text.equals(other.word.text)
            && Math.abs(box.getX() - other.box.getX()) + Math.abs(box.getY() - other.box.getY())
                <= 2
            && Math.abs(em - other.em) < 1;
    // The boxes of neighbouring lines and words share their margins.
    return !twin
        && common.getWidth() > Math.min(2, 0.3 * Math.min(box.getWidth(), other.box.getWidth()))
        && common.getHeight() > 0.25 * Math.min(box.getHeight(), other.box.getHeight());
  }
}
