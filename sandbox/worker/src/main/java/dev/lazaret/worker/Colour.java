package dev.lazaret.worker;

/** An sRGB colour; each part runs from 0 to 1. */
public record Colour(double red, double green, double blue, double alpha) {
  public static final Colour WHITE = ofRgb(0xffffff);
  public static final Colour BLACK = ofRgb(0);
  public static final Colour TRANSPARENT = new Colour(0, 0, 0, 0);

  public static Colour ofRgb(int rgb) {
    return new Colour((rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, 1);
  }

  public Colour withAlpha(double newAlpha) {
    return new Colour(red, green, blue, newAlpha);
  }

  /** Returns what is seen when this is painted over {@code behind}. */
  public Colour over(Colour behind) {
    double rest = behind.alpha * (1 - alpha);
    double total = alpha + rest;
    if (total == 0) {
      return TRANSPARENT;
    }
    return new Colour(
        (red * alpha + behind.red * rest) / total,
        (green * alpha + behind.green * rest) / total,
        (blue * alpha + behind.blue * rest) / total,
        total);
  }

  /** Returns the colour as CSS writes it, such as {@code #ff8000}, with any alpha. */
  public String hex() {
    String opaque = "#%02x%02x%02x".formatted(toByte(red), toByte(green), toByte(blue));
    return alpha < 1 ? opaque + "%02x".formatted(toByte(alpha)) : opaque;
  }

  private static long toByte(double part) {
    return Math.round(255 * part);
  }

  /** Relative luminance, as WCAG 2 defines it. */
  public double luminance() {
    return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  }

  private static double linear(double part) {
    return part <= 0.04045 ? part / 12.92 : Math.pow((part + 0.055) / 1.055, 2.4);
  }
}
