package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import org.jspecify.annotations.Nullable;

/** Why something is not seen. The cause is for reviewers. */
public record HiddenReason(RemovalRule rule, String cause) {
  public static final HiddenReason MERGED =
      new HiddenReason(RemovalRule.COVERED, "under a merged cell");

  /** The height of the text on an A4 page, in points. */
  private static final double FARTHEST_SHIFT = 700;

  public static @Nullable HiddenReason when(boolean hidden, RemovalRule rule, String cause) {
    return hidden ? new HiddenReason(rule, cause) : null;
  }

  /** Returns a reason if letters are raised or lowered so far that they leave any page or slide. */
  public static @Nullable HiddenReason whenShifted(double points) {
    return when(
        Math.abs(points) > FARTHEST_SHIFT, RemovalRule.OFF_PAGE, "raised or lowered off the page");
  }

  public static @Nullable HiddenReason first(
      @Nullable HiddenReason one, @Nullable HiddenReason other) {
    return one != null ? one : other;
  }
}
