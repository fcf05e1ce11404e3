package dev.lazaret.worker.office;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.xml.Xml;
import java.awt.Color;
import java.util.function.DoubleUnaryOperator;
import org.apache.poi.sl.draw.DrawPaint;

/** The changes that Office applies to a base colour: tints, shades, luminance and opacity. */
public final class ColourTransforms {
  static final double FULL_TURN = 21_600_000;
  static final double GAMMA = 2.2;

  private ColourTransforms() {}

  /** Applies Word's and Excel's tint, which runs from -1 for black to 1 for white. */
  public static Colour tinted(Colour colour, double tint) {
    return tint == 0
        ? colour
        : inHsl(colour, 2, light -> tint < 0 ? light * (1 + tint) : light + (1 - light) * tint);
  }

  static Colour apply(Colour colour, Xml change) {
    double amount = Units.share(change.val(), Theme.WHOLE, 1);
    String name = change.localName();
    DoubleUnaryOperator adjust =
        old -> name.endsWith("Mod") ? old * amount : name.endsWith("Off") ? old + amount : amount;
    return switch (name) {
      // Word's text effects give the transparency under this name, not the opacity.
      case "alpha" -> colour.withAlpha(Units.clamp(change.is("w14:alpha") ? 1 - amount : amount));
      case "alphaMod", "alphaOff" ->
          colour.withAlpha(Units.clamp(adjust.applyAsDouble(colour.alpha())));
      case "lum", "lumMod", "lumOff" -> inHsl(colour, 2, adjust);
      case "sat", "satMod", "satOff" -> inHsl(colour, 1, adjust);
      case "hue" -> inHsl(colour, 0, hue -> change.number("val", 0) / FULL_TURN);
      case "comp" -> inHsl(colour, 0, hue -> (hue + 0.5) % 1);
      case "gray" -> inHsl(colour, 1, saturation -> 0);
      case "tint" -> inLight(colour, "rgb", light -> 1 - (1 - light) * amount);
      case "shade" -> inLight(colour, "rgb", light -> light * amount);
      case "inv" -> inLight(colour, "rgb", light -> 1 - light);
      case "red",
          "redMod",
          "redOff",
          "green",
          "greenMod",
          "greenOff",
          "blue",
          "blueMod",
          "blueOff" ->
          inLight(colour, name.substring(0, 1), adjust);
      default -> colour;
    };
  }

  /** Changes the named channels in linear light. */
  private static Colour inLight(Colour colour, String channels, DoubleUnaryOperator change) {
    double[] parts = {colour.red(), colour.green(), colour.blue()};
    for (int i = 0; i < parts.length; i++) {
      if (channels.indexOf("rgb".charAt(i)) >= 0) {
        parts[i] =
            Math.pow(Units.clamp(change.applyAsDouble(Math.pow(parts[i], GAMMA))), 1 / GAMMA);
      }
    }
    return new Colour(parts[0], parts[1], parts[2], colour.alpha());
  }

  /** Changes the hue (0), the saturation (1) or the lightness (2). */
  private static Colour inHsl(Colour colour, int part, DoubleUnaryOperator change) {
    double[] hsl =
        DrawPaint.RGB2HSL(
            new Color((float) colour.red(), (float) colour.green(), (float) colour.blue()));
    // POI counts in degrees and percentages.
    hsl = new double[] {hsl[0] / 360, hsl[1] / 100, hsl[2] / 100};
    hsl[part] = change.applyAsDouble(hsl[part]);
    return ofHsl(hsl[0], hsl[1], hsl[2], colour.alpha());
  }

  static Colour ofHsl(double hue, double saturation, double lightness, double alpha) {
    float[] rgb =
        DrawPaint.HSL2RGB(360 * Units.clamp(hue), 100 * saturation, 100 * lightness, 1)
            .getRGBColorComponents(null);
    return new Colour(rgb[0], rgb[1], rgb[2], alpha);
  }
}
