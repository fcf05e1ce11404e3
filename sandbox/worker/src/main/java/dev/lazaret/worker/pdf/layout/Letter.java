package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.SpanStyle;
import org.jspecify.annotations.Nullable;

/**
 * A visible glyph, or a word from OCR. Its position is measured in the frame of its own direction,
 * in which the text runs to the right and y grows downwards.
 *
 * @param angle the direction of the text on the displayed page, in degrees clockwise
 * @param spaced whether the file puts a space before it
 * @param order its position in the order of drawing
 */
public record Letter(
    String text,
    int angle,
    float x,
    float baseline,
    float width,
    float size,
    boolean bold,
    boolean spaced,
    int order,
    @Nullable String link,
    SpanStyle style) {
  /** The parts of the font size that a line takes above and below its baseline. */
  static final float ASCENT = 0.8f;

  public Letter(
      String text,
      int angle,
      float x,
      float baseline,
      float width,
      float size,
      boolean bold,
      boolean spaced,
      int order,
      @Nullable String link) {
    this(text, angle, x, baseline, width, size, bold, spaced, order, link, SpanStyle.PLAIN);
  }

  float right() {
    return x + width;
  }

  Letter withText(String newText) {
    return new Letter(newText, angle, x, baseline, width, size, bold, spaced, order, link, style);
  }

  Letter moved(int newAngle, float newX, float newBaseline, float newWidth) {
    return new Letter(
        text, newAngle, newX, newBaseline, newWidth, size, bold, spaced, order, link, style);
  }

  public Letter withStyle(SpanStyle newStyle) {
    if (newStyle == style) {
      return this;
    }
    return new Letter(text, angle, x, baseline, width, size, bold, spaced, order, link, newStyle);
  }

  /** Returns where it stands on the displayed page. */
  public Box box() {
    return RotatedCoordinates.toPage(new Box(x, baseline - ASCENT * size, width, size), angle);
  }
}
