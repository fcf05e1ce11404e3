package dev.lazaret.worker;

/** Defines what a person can read, in the same way for every format. */
public final class Legibility {
  /** Legal small print is 5 to 6 points. Below this, letters are specks at normal zoom. */
  public static final double MIN_POINTS = 3.5;

  /** Pale grey (#ddd on white, 1.36) can be read; #eee on white (1.16) cannot. */
  public static final double MIN_CONTRAST = 1.25;

  /** Colours of one brightness are still told apart by hue when a channel differs this much. */
  private static final double MIN_HUE_DIFFERENCE = 0.35;

  /** A line that is clipped, covered or off the page is read if this much of it is in view. */
  public static final double MIN_SHARE_IN_VIEW = 0.5;

  private Legibility() {}

  public static boolean largeEnough(double points) {
    return points >= MIN_POINTS;
  }

  /**
   * Returns whether ink, which may be translucent, stands out from what is behind it on white
   * paper.
   */
  public static boolean standsOut(Colour ink, Colour behind) {
    Colour ground = behind.over(Colour.WHITE);
    Colour seen = ink.over(ground);
    double hue =
        Math.max(
            Math.abs(seen.red() - ground.red()),
            Math.max(
                Math.abs(seen.green() - ground.green()), Math.abs(seen.blue() - ground.blue())));
    return contrast(seen, ground) >= MIN_CONTRAST || hue >= MIN_HUE_DIFFERENCE;
  }

  /** Returns the WCAG 2 contrast ratio of two opaque colours, from 1 to 21. */
  public static double contrast(Colour one, Colour other) {
    double first = one.luminance() + 0.05;
    double second = other.luminance() + 0.05;
    return Math.max(first, second) / Math.min(first, second);
  }
}
