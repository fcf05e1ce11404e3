package dev.lazaret.worker;

import dev.lazaret.wire.Box;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers, lengths and colours as the formats write them. Lengths come out in points. */
public final class Units {
  public static final double EMU = 1 / 12_700.0;
  public static final double TWIP = 1 / 20.0;

  private static final Pattern HEX_COLOUR =
      Pattern.compile("#?(?:\\p{XDigit}{2})?(\\p{XDigit}{6})");
  private static final Map<String, Double> POINTS =
      Map.of(
          "pt", 1.0, "in", 72.0, "cm", 72 / 2.54, "mm", 72 / 25.4, "pc", 12.0, "pi", 12.0, "px",
          0.75);

  private Units() {}

  public static double number(String text, double absent) {
    if (text.isEmpty()) {
      return absent;
    }
    try {
      double value = Double.parseDouble(text);
      return Double.isFinite(value) ? value : absent;
    } catch (NumberFormatException e) {
      return absent;
    }
  }

  /** Returns a length with a unit or, without one, in units of {@code bare} points. */
  public static double length(String text, double bare, double absent) {
    String value = text.strip();
    int split = Math.max(0, value.length() - 2);
    Double unit = POINTS.get(value.substring(split).toLowerCase(Locale.ROOT));
    double points =
        unit == null
            ? number(value, Double.NaN) * bare
            : number(value.substring(0, split), Double.NaN) * unit;
    return Double.isNaN(points) ? absent : points;
  }

  /** Returns a share written as "50%" or as a number of which {@code whole} is everything. */
  public static double share(String text, double whole, double absent) {
    String value = text.strip();
    return value.endsWith("%")
        ? number(value.substring(0, value.length() - 1), absent * 100) / 100
        : number(value, absent * whole) / whole;
  }

  /** RRGGBB, with or without "#". An alpha byte before it is ignored, as Excel ignores it. */
  public static @Nullable Colour colour(String text) {
    Matcher hex = HEX_COLOUR.matcher(text.strip());
    return hex.matches() ? Colour.ofRgb(Integer.parseInt(hex.group(1), 16)) : null;
  }

  /** Returns a colour whose lowest byte is red, as the binary formats store it. */
  public static Colour bgr(int value) {
    return Colour.ofRgb(Integer.reverseBytes(value) >>> 8);
  }

  public static Box box(double x, double y, double width, double height) {
    return new Box((float) x, (float) y, (float) width, (float) height);
  }

  public static int clamp(int value, int least, int most) {
    return Math.max(least, Math.min(most, value));
  }

  public static double clamp(double share) {
    return Math.max(0, Math.min(1, share));
  }
}
