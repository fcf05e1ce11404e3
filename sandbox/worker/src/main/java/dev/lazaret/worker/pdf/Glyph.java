package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.util.Matrix;
import org.jspecify.annotations.Nullable;

/** One glyph as a page draws it, and what has been decided about it. */
final class Glyph {
  /**
   * Identifies a glyph in the same way for {@link PageScanner} and {@link RegionRenderer}. Copies
   * with one key are left out together, so a copy that inks more than the glyph needs another.
   */
  record Key(COSDictionary font, int code, Matrix matrix, double outlineReach) {
    static Key of(PDFont font, int code, Matrix matrix, PDGraphicsState state) {
      boolean outlined = state.getTextState().getRenderingMode().isStroke();
      return new Key(
          font.getCOSObject(), code, matrix.clone(), outlined ? PenState.of(state).reach() : 0);
    }
  }

  /**
   * How it is painted.
   *
   * @param fill null where only pixels can tell, as is {@code stroke}
   */
  record Pen(
      RenderingMode mode,
      @Nullable Colour fill,
      @Nullable Colour stroke,
      double lineWidth,
      Clip clip) {
    boolean isInvisible() {
      return mode == RenderingMode.NEITHER
          || (!mode.isStroke() && fill != null && fill.alpha() == 0);
    }
  }

  /** Why it is left out. */
  record Hidden(RemovalRule rule, String cause) {}

  final Key key;
  final int order;
  final Typeface face;
  final Typeface.Sign sign;

  /** This maps text space, where the font size is 1, to the displayed page. */
  final AffineTransform matrix;

  /** The bounds of its ink. */
  final Rectangle2D box;

  final Pen pen;

  private final double size;

  /** Whether it is the first of a word, in the order of drawing. */
  boolean startsWord;

  /** Whether a space was drawn before it. */
  boolean spaced;

  /** Whether an invisible space follows it, which Tesseract counts into the width of the word. */
  boolean padded;

  /** Whether it repeats an earlier glyph in the same spot, as a shadow or for boldness. */
  boolean repeat;

  /** The text that the glyph stands for, which is empty if it is unknown. */
  String text;

  @Nullable Hidden hidden;

  Glyph(Key key, int order, Typeface face, Typeface.Sign sign, AffineTransform matrix, Pen pen) {
    this.key = key;
    this.order = order;
    this.face = face;
    this.sign = sign;
    this.matrix = matrix;
    this.pen = pen;
    text = sign.text();
    box = Rectangles.transformed(sign.ink(), matrix);
    size = stretch() == 0 ? 0 : face.em() * Math.abs(matrix.getDeterminant()) / stretch();
  }

  void hide(RemovalRule rule, String cause) {
    hidden = new Hidden(rule, cause);
  }

  void show() {
    hidden = null;
  }

  boolean shown() {
    return hidden == null;
  }

  /** Returns the length of one unit of text space along the baseline. */
  double stretch() {
    return Math.sqrt(
        matrix.getScaleX() * matrix.getScaleX() + matrix.getShearY() * matrix.getShearY());
  }

  /** Returns the font size on the page, at a right angle to the baseline. */
  double size() {
    return size;
  }

  /** Returns the glyph's colour, or null if it is not painted in one plain colour. */
  @Nullable Colour colour() {
    return pen.mode().isFill() ? pen.fill() : pen.stroke();
  }

  /** Returns whether the other is the same character in nearly the same spot. */
  boolean coincides(Glyph other) {
    return liesWithin(other, Math.min(0.15 * size(), 0.6 * sign.advance() * stretch()));
  }

  /** Returns whether the other is the same character, as far away as a shadow falls. */
  boolean shadows(Glyph other) {
    return liesWithin(other, 0.35 * size());
  }

  private boolean liesWithin(Glyph other, double near) {
    if (!sign.text().equals(other.sign.text())) {
      return false;
    }
    return Math.abs(box.getCenterX() - other.box.getCenterX()) <= near
        && Math.abs(box.getCenterY() - other.box.getCenterY()) <= near
        && Math.abs(size() - other.size()) <= 0.2 * size();
  }

  /** Returns whether the other starts where this one ends. */
  boolean touches(Glyph next) {
    double x =
        matrix.getTranslateX() + sign.advance() * matrix.getScaleX() - next.matrix.getTranslateX();
    double y =
        matrix.getTranslateY() + sign.advance() * matrix.getShearY() - next.matrix.getTranslateY();
    double forwards = -(x * matrix.getScaleX() + y * matrix.getShearY()) / stretch();
    double em = face.em() * stretch();
    return forwards < 0.15 * em && x * x + y * y < em * em;
  }
}
