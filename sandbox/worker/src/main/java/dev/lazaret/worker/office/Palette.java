package dev.lazaret.worker.office;

import dev.lazaret.worker.Colour;
import org.apache.poi.hssf.record.PaletteRecord;
import org.jspecify.annotations.Nullable;

/** Excel's numbered colours, where a workbook does not define its own. */
public final class Palette {
  /** The numbers below this one repeat the first eight colours. */
  public static final int FIRST = 8;

  private static final PaletteRecord USUAL = new PaletteRecord();

  private Palette() {}

  /** Returns a colour of the default palette, or null for the automatic colours from 64 on. */
  public static @Nullable Colour usual(int index) {
    return in(USUAL, index < FIRST ? index + FIRST : index);
  }

  /** Returns a colour of the palette, or null if it has no such number. */
  public static @Nullable Colour in(PaletteRecord palette, int index) {
    byte[] rgb = palette.getColor(index);
    return rgb == null
        ? null
        : Colour.ofRgb((rgb[0] & 255) << 16 | (rgb[1] & 255) << 8 | (rgb[2] & 255));
  }
}
