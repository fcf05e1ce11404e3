package dev.lazaret.worker.browser;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A word's place and style at one scroll position.
 *
 * @param em the size of its font as displayed, in pixels
 * @param colour the declaration of its colour, for reviewers; {@code size} is that of its size
 * @param veto what hides it whatever the pixels say
 * @param suspect what hides it if the pixels say that something does
 * @param painter names the element whose words can only be erased together
 * @param echoes a filter or a reflection may draw it in a second place
 * @param rounded the declaration of a box around it that clips at round corners
 * @param scrolledAway a box around it must be scrolled first
 * @param underBar it shares its place with something that is pinned to the window
 * @param nearImage it shares its place with a missing image or frame
 * @param nearBackground it shares its place with another box's missing background
 * @param onImage either of these, or the background of a box around it is missing
 * @param backdropMissing a missing image may be what lies just behind it, in any colour
 */
record Measurement(
    List<Double> box,
    double em,
    boolean upright,
    int rgb,
    boolean shadow,
    Font font,
    String family,
    String colour,
    String size,
    @Nullable Hiding veto,
    @Nullable Hiding suspect,
    @Nullable String painter,
    boolean echoes,
    @Nullable String rounded,
    boolean scrolledAway,
    boolean underBar,
    boolean nearImage,
    boolean nearBackground,
    boolean onImage,
    boolean backdropMissing) {
  enum Font {
    SYSTEM,
    OWN,
    MISSING
  }
}
