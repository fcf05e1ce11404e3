package dev.lazaret.worker.pdf;

import dev.lazaret.worker.image.InkMask;
import dev.lazaret.worker.image.Pixels;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A line of invisible text over a picture, which may be a scanner's transcript of it. */
record OcrLayerLine(List<List<Glyph>> words) {
  /** How well the print in the picture supports the line. */
  enum Backing {
    /** There is no print under it. */
    NONE,
    /** There is print, but its words are not where the line has them. */
    OTHER_PRINT,
    ALIGNED
  }

  /** One font size is measured with this many samples. */
  private static final int EM = 20;

  /** The strip that is sampled reaches this far above the baseline, and is one font size tall. */
  private static final int BASELINE = 16;

  private static final int MAX_SAMPLES = 400 * EM;

  /** No language that uses spaces has longer words. */
  private static final int MAX_WORD = 40;

  private static final Pattern LATIN_WORD = Pattern.compile("[A-Za-z]{2,}");

  /** A line with at most this many glyphs is too short to be a sentence. */
  private static final int MAX_SCRAP = 12;

  static List<OcrLayerLine> of(List<Glyph> glyphs) {
    var lines = new ArrayList<OcrLayerLine>();
    Glyph previous = null;
    for (List<Glyph> word : GlyphGroups.of(glyphs)) {
      Point2D step = previous == null ? null : offset(previous, word.get(0).matrix, 0);
      if (step == null || step.getX() < 0 || step.getX() > 4 || Math.abs(step.getY()) > 0.4) {
        lines.add(new OcrLayerLine(new ArrayList<>()));
      }
      lines.get(lines.size() - 1).words.add(word);
      previous = word.get(word.size() - 1);
    }
    return lines;
  }

  List<Glyph> glyphs() {
    return words.stream().flatMap(List::stream).toList();
  }

  Rectangle2D box() {
    return GlyphGroups.box(glyphs());
  }

  boolean isShown() {
    return glyphs().stream().anyMatch(Glyph::shown);
  }

  boolean isScrap() {
    return glyphs().size() <= MAX_SCRAP;
  }

  /**
   * Returns whether it is mostly in Latin letters, which every installation of Tesseract can check.
   */
  boolean isLatin() {
    String text = GlyphGroups.text(glyphs());
    return text.chars().filter(c -> c >= 0x370 && Character.isLetter(c)).count() * 4
        < text.length();
  }

  /** Returns whether it holds enough Latin words for a sentence, whatever else it holds. */
  boolean hasLatinSentence() {
    return LATIN_WORD.matcher(GlyphText.folded(GlyphGroups.text(glyphs()))).results().count() >= 4;
  }

  /** Latin, Greek and Cyrillic print has a clear gap between any two words. */
  private boolean hasWordGaps() {
    String text = GlyphGroups.text(glyphs());
    return hasLatinSentence()
        || text.chars().filter(c -> c >= 0x530 && Character.isLetter(c)).count() * 4
            < text.length();
  }

  /** Compares the line with the print under it, and removes the words that stand on blank paper. */
  Backing measure(RegionRenderer.Picture picture) {
    List<Glyph> glyphs = glyphs();
    Glyph first = glyphs.get(0);
    Glyph last = glyphs.get(glyphs.size() - 1);
    AffineTransform frame = frame(first, last);
    int width = Math.min(MAX_SAMPLES, column(frame, last, 1));
    if (width < 1) {
      return Backing.NONE;
    }
    var ink = new InkMask(sample(picture, frame, width));
    if (!ink.onPlainGround()) {
      return Backing.NONE;
    }
    int gaps = 0;
    for (int i = 1; i < words.size(); i++) {
      List<Glyph> before = words.get(i - 1);
      gaps +=
          isGap(
                  ink,
                  column(frame, before.get(before.size() - 1), 1),
                  column(frame, words.get(i).get(0), 0))
              ? 1
              : 0;
    }
    boolean aligned =
        !hasWordGaps()
            || (gaps >= 0.75 * (words.size() - 1)
                && words.stream().allMatch(word -> word.size() <= MAX_WORD));
    // Letters have one to three strokes, and ideographs a few more.
    double strokes = (double) ink.strokes(0, width) / glyphs.size();
    words.removeIf(
        word ->
            !isInked(
                ink, column(frame, word.get(0), 0), column(frame, word.get(word.size() - 1), 1)));
    if (words.isEmpty() || strokes < 0.2 || strokes > 7) {
      return Backing.NONE;
    }
    return aligned && strokes > 0.5 ? Backing.ALIGNED : Backing.OTHER_PRINT;
  }

  /** Returns the transform from the sampled strip to the page, which follows the line's skew. */
  private static AffineTransform frame(Glyph first, Glyph last) {
    double x = last.matrix.getTranslateX() - first.matrix.getTranslateX();
    double y = last.matrix.getTranslateY() - first.matrix.getTranslateY();
    boolean brief = Math.hypot(x, y) < 4 * first.size();
    var frame =
        AffineTransform.getTranslateInstance(
            first.matrix.getTranslateX(), first.matrix.getTranslateY());
    frame.rotate(brief ? first.matrix.getScaleX() : x, brief ? first.matrix.getShearY() : y);
    double scale = Math.max(first.size(), last.size()) / EM;
    frame.scale(scale, scale);
    frame.translate(0, -BASELINE);
    return frame;
  }

  private static Pixels sample(RegionRenderer.Picture picture, AffineTransform frame, int width) {
    var toPixels = new AffineTransform(picture.toPixels());
    toPixels.concatenate(frame);
    Pixels page = picture.pixels();
    var samples = new int[width * EM];
    var point = new double[2];
    for (int i = 0; i < samples.length; i++) {
      int row = i / width;
      point[0] = i % width + 0.5;
      point[1] = row + 0.5;
      toPixels.transform(point, 0, point, 0, 1);
      samples[i] = page.at((int) point[0], (int) point[1]);
    }
    return new Pixels(width, EM, samples);
  }

  /** Returns the column of the strip at a part of a glyph's advance. */
  private static int column(AffineTransform frame, Glyph glyph, double part) {
    return (int) Math.round(relative(frame, glyph.matrix, part * glyph.sign.advance()).getX());
  }

  /** Returns where a point of a baseline lies as seen from a glyph, in font sizes. */
  private static Point2D offset(Glyph from, AffineTransform matrix, double x) {
    Point2D samples = relative(frame(from, from), matrix, x);
    return new Point2D.Double(samples.getX() / EM, (samples.getY() - BASELINE) / EM);
  }

  private static Point2D relative(AffineTransform frame, AffineTransform matrix, double x) {
    try {
      return frame.inverseTransform(matrix.transform(new Point2D.Double(x, 0), null), null);
    } catch (NoninvertibleTransformException e) {
      return new Point2D.Double(-1, -1);
    }
  }

  /** Returns whether the print has a word space where the line has one. */
  private static boolean isGap(InkMask ink, int from, int to) {
    int white = 0;
    for (int x = Math.min(from, to) - 3; x < Math.max(from, to) + 3; x++) {
      white = hasInk(ink, x) ? 0 : white + 1;
      if (white > EM / 6) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInked(InkMask ink, int from, int to) {
    int inked = 0;
    for (int x = from - 2; x < Math.min(to + 2, MAX_SAMPLES); x++) {
      inked += ink.inColumn(x, 0, EM) ? 1 : 0;
    }
    return inked > 0 && (to - from < 2 * EM || inked > 0.3 * (to - from));
  }

  /** Only the height of small letters counts: underlines and the next line do not fill a gap. */
  private static boolean hasInk(InkMask ink, int x) {
    return ink.inColumn(x, BASELINE - EM / 2, BASELINE - 1);
  }
}
