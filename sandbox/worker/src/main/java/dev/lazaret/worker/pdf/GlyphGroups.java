package dev.lazaret.worker.pdf;

import dev.lazaret.worker.pdf.layout.Letter;
import java.awt.geom.Rectangle2D;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Groups glyphs in the order of drawing, and hands them to the layout. */
final class GlyphGroups {
  /** Scans are skewed by a few degrees, and their lines still belong together. */
  private static final int SKEW = 4;

  private GlyphGroups() {}

  static List<List<Glyph>> of(List<Glyph> glyphs) {
    var words = new ArrayList<List<Glyph>>();
    Glyph previous = null;
    for (Glyph glyph : glyphs) {
      if (previous == null || glyph.startsWord || glyph.order != previous.order + 1) {
        words.add(new ArrayList<>());
      }
      words.get(words.size() - 1).add(glyph);
      previous = glyph;
    }
    return words;
  }

  static String text(List<Glyph> glyphs) {
    return text(glyphs, glyph -> glyph.text);
  }

  static String text(List<Glyph> glyphs, Function<Glyph, String> spelling) {
    var text = new StringBuilder();
    for (Glyph glyph : glyphs) {
      text.append(glyph.startsWord && !text.isEmpty() ? " " : "").append(spelling.apply(glyph));
    }
    return text.toString();
  }

  /** Returns only the letters and digits, so that two spellings of a text can be compared. */
  static String letters(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD)
        .replaceAll("[^\\p{L}\\p{N}]", "")
        .toLowerCase(Locale.ROOT);
  }

  static Rectangle2D box(List<Glyph> glyphs) {
    Rectangle2D box = glyphs.get(0).box.getBounds2D();
    glyphs.forEach(glyph -> box.add(glyph.box));
    return box;
  }

  static Letter letter(Glyph glyph, @Nullable String link) {
    var matrix = glyph.matrix;
    double degrees =
        matrix.getShearY() == 0 && matrix.getScaleX() > 0
            ? 0
            : Math.toDegrees(Math.atan2(matrix.getShearY(), matrix.getScaleX()));
    degrees += (glyph.face.vertical() ? 90 : 0) + (glyph.sign.advance() < 0 ? 180 : 0);
    long nearest = 90 * Math.round(degrees / 90);
    int angle =
        Math.floorMod(Math.abs(degrees - nearest) <= SKEW ? nearest : Math.round(degrees), 360);
    double cos = angle == 0 ? 1 : Math.cos(Math.toRadians(angle));
    double sin = angle == 0 ? 0 : Math.sin(Math.toRadians(angle));
    // A vertical font's glyph stands upright in its square, and hangs from the start of its step.
    double square = glyph.face.vertical() ? glyph.size() : 0;
    return new Letter(
        glyph.text,
        angle,
        (float) (matrix.getTranslateX() * cos + matrix.getTranslateY() * sin - 0.88 * square),
        (float) (matrix.getTranslateY() * cos - matrix.getTranslateX() * sin - 0.12 * square),
        (float) (Math.abs(glyph.sign.advance()) * glyph.stretch() * (glyph.padded ? 1.8 : 1)),
        (float) glyph.size(),
        glyph.face.bold(),
        glyph.spaced,
        glyph.order,
        link);
  }
}
