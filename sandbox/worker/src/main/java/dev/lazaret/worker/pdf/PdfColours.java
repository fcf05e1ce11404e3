package dev.lazaret.worker.pdf;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.common.function.PDFunction;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.graphics.color.PDColorSpace;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceGray;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceN;
import org.apache.pdfbox.pdmodel.graphics.color.PDPattern;
import org.apache.pdfbox.pdmodel.graphics.color.PDSeparation;
import org.jspecify.annotations.Nullable;

/** Turns the colours of any colour space into what the screen shows. */
final class PdfColours {
  private record Key(PDColorSpace space, String components, @Nullable COSBase transfer) {}

  private final Map<Key, Colour> known = new HashMap<>();
  private @Nullable PDColor last;
  private Colour lastColour = Colour.BLACK;

  /** Returns the colour, or null for a pattern. */
  @Nullable Colour of(PDColor color, @Nullable COSBase transfer) throws IOException {
    PDColorSpace space = color.getColorSpace();
    if (space == null || space instanceof PDPattern) {
      return null;
    }
    if (color.equals(last) && transfer == null) {
      return lastColour;
    }
    var key = new Key(space, Arrays.toString(color.getComponents()), transfer);
    Colour colour = known.get(key);
    if (colour == null) {
      colour = convert(color, transfer);
      known.put(key, colour);
    }
    last = transfer == null ? color : null;
    lastColour = colour;
    return colour;
  }

  /**
   * Returns the one colour that a transfer function leaves of a pattern; null if it leaves several.
   */
  static @Nullable Colour flattened(@Nullable COSBase transfer) throws IOException {
    if (transfer == null) {
      return null;
    }
    Colour darkest = convert(new PDColor(new float[] {0}, PDDeviceGray.INSTANCE), transfer);
    for (int step = 1; step <= 8; step++) {
      if (Legibility.standsOut(
          convert(new PDColor(new float[] {step / 8f}, PDDeviceGray.INSTANCE), transfer),
          darkest)) {
        return null;
      }
    }
    return darkest;
  }

  private static Colour convert(PDColor color, @Nullable COSBase transfer) throws IOException {
    PDColorSpace space = color.getColorSpace();
    if ((space instanceof PDSeparation one && "None".equals(one.getColorantName()))
        || (space instanceof PDDeviceN many
            && many.getColorantNames().stream().allMatch("None"::equals))) {
      return Colour.TRANSPARENT;
    }
    float[] rgb = space.toRGB(color.getComponents()).clone();
    for (int i = 0; i < 3; i++) {
      COSBase function =
          transfer instanceof COSArray each && each.size() > i ? each.getObject(i) : transfer;
      if (function instanceof COSDictionary) {
        rgb[i] = PDFunction.create(function).eval(new float[] {rgb[i]})[0];
      }
      rgb[i] = rgb[i] > 0 ? Math.min(1, rgb[i]) : 0;
    }
    return new Colour(rgb[0], rgb[1], rgb[2], 1);
  }
}
