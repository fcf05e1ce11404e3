package dev.lazaret.worker.pdf;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.fontbox.ttf.TrueTypeFont;

/** Compares the outline of a glyph with the Latin letters and digits of a plain font. */
final class GlyphOutlines {
  private static final int SIDE = 12;

  /** An outline this near to its own model needs no comparison with the others. */
  private static final double ALIKE = 0.15;

  private static final Map<Character, Print> MODELS = models();

  /** Futura, Century Gothic and many more draw an a as a bowl with a stem, much like an o. */
  private static final Print SINGLE_STOREY_A = print(model('ɑ'));

  /** An outline's ink, stretched to a square and scaled to a unit vector, and its proportions. */
  private record Print(float[] ink, double slimness, double depth) {}

  /** The model nearest to an outline, and the distances to it and to the claimed character. */
  record Match(char nearest, double distance, double claimed) {}

  private GlyphOutlines() {}

  static boolean knows(String text) {
    return text.length() == 1 && MODELS.containsKey(text.charAt(0));
  }

  static boolean isAlike(Shape outline, String text) {
    return knows(text) && distance(print(outline), text.charAt(0)) <= ALIKE;
  }

  /** Returns whether an outline is clearly more like one text than like another. */
  static boolean prefers(Shape outline, String one, String other) {
    if (!knows(one)) {
      return false;
    }
    Print print = print(outline);
    double distance = distance(print, one.charAt(0));
    if (knows(other)) {
      return distance < 0.45 && distance + 0.1 < distance(print, other.charAt(0));
    }
    // Accented, Greek and Cyrillic letters may well look like a plain one.
    int claimed = other.codePointAt(0);
    return distance < 0.2
        && (claimed == ' '
            || Character.isIdeographic(claimed)
            || Character.getType(claimed) == Character.FORMAT);
  }

  static Match match(Shape outline, String claim) {
    Print print = print(outline);
    double claimed = distance(print, claim.charAt(0));
    if (claim.equals("a") && hasFootOnRight(outline)) {
      claimed = Math.min(claimed, distance(print, SINGLE_STOREY_A));
    }
    if (claimed <= ALIKE) {
      return new Match(claim.charAt(0), claimed, claimed);
    }
    char nearest = ' ';
    double least = Double.MAX_VALUE;
    for (var model : MODELS.entrySet()) {
      double distance = distance(print, model.getValue());
      if (distance < least) {
        least = distance;
        nearest = model.getKey();
      }
    }
    return new Match(nearest, least, claimed);
  }

  /** Returns whether ink reaches the lower right corner, as a stem does and a round bowl cannot. */
  private static boolean hasFootOnRight(Shape outline) {
    Rectangle2D bounds = outline.getBounds2D();
    double width = 0.12 * bounds.getWidth();
    return outline.intersects(
        bounds.getMaxX() - width, bounds.getY(), width, 0.08 * bounds.getHeight());
  }

  /** Returns a number that is equal for equal outlines. */
  static long fingerprint(Shape outline) {
    long hash = 0;
    var point = new float[6];
    for (PathIterator path = outline.getPathIterator(null); !path.isDone(); path.next()) {
      path.currentSegment(point);
      hash = 1_000_003 * hash + Arrays.hashCode(point);
    }
    return hash;
  }

  /** Returns whether an outline is a dash or a dot, as no Latin letter or digit is. */
  static boolean isNoLetter(Shape outline, double advance) {
    Rectangle2D bounds = outline.getBounds2D();
    return bounds.getHeight() < 0.25 * Math.max(bounds.getWidth(), advance);
  }

  /** Returns the distance to the nearer case, since small capitals are mapped to lower case. */
  private static double distance(Print print, char character) {
    return Math.min(
        distance(print, Objects.requireNonNull(MODELS.get(Character.toLowerCase(character)))),
        distance(print, Objects.requireNonNull(MODELS.get(Character.toUpperCase(character)))));
  }

  private static double distance(Print one, Print other) {
    double correlation = 0;
    for (int i = 0; i < one.ink.length; i++) {
      correlation += one.ink[i] * other.ink[i];
    }
    return 1
        - correlation
        + 0.15 * Math.abs(one.slimness - other.slimness)
        + Math.abs(one.depth - other.depth);
  }

  private static Print print(Shape outline) {
    Rectangle2D bounds = outline.getBounds2D();
    // A lone stem keeps a white margin, because it would otherwise fill the square.
    double width = Math.max(bounds.getWidth(), 0.45 * bounds.getHeight());
    var image = new BufferedImage(SIDE + 2, SIDE + 2, BufferedImage.TYPE_BYTE_GRAY);
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.translate(1 + SIDE / 2.0, 1 + SIDE / 2.0);
    graphics.scale(SIDE / width, SIDE / bounds.getHeight());
    graphics.translate(-bounds.getCenterX(), -bounds.getCenterY());
    graphics.setColor(Color.WHITE);
    graphics.fill(outline);
    graphics.dispose();
    int[] pixels = image.getRaster().getPixels(0, 0, SIDE + 2, SIDE + 2, (int[]) null);
    var ink = new float[SIDE * SIDE];
    float mean = 0;
    for (int i = 0; i < ink.length; i++) {
      int at = (i / SIDE + 1) * (SIDE + 2) + i % SIDE + 1;
      // Blurring evens out the differences between typefaces.
      for (int row = -1; row <= 1; row++) {
        int middle = at + row * (SIDE + 2);
        ink[i] +=
            (row == 0 ? 2 : 1) * (pixels[middle - 1] + 2 * pixels[middle] + pixels[middle + 1]);
      }
      mean += ink[i] / ink.length;
    }
    double length = 1e-6;
    for (int i = 0; i < ink.length; i++) {
      ink[i] -= mean;
      length += ink[i] * ink[i];
    }
    for (int i = 0; i < ink.length; i++) {
      ink[i] /= (float) Math.sqrt(length);
    }
    double depth = Math.max(0, Math.min(0.3, -bounds.getY() / bounds.getHeight()));
    return new Print(ink, Math.log(bounds.getHeight() / width), depth);
  }

  private static Map<Character, Print> models() {
    var models = new TreeMap<Character, Print>();
    for (char c = '0'; c <= 'z'; c++) {
      if (Character.isLetterOrDigit(c)) {
        models.put(c, print(model(c)));
      }
    }
    return models;
  }

  private static Shape model(char character) {
    try {
      TrueTypeFont font = StandInFonts.FONT;
      return font.getGlyph().getGlyph(font.getUnicodeCmapLookup().getGlyphId(character)).getPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
