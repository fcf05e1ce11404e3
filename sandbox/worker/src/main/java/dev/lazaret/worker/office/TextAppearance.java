package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How letters are drawn.
 *
 * @param paint null for the automatic colour, which turns white on a dark ground
 * @param width the share of its natural width that a letter gets
 * @param style whether the letters are raised, lowered or struck
 * @param bold whether they are bold, which can mark a table's header
 */
public record TextAppearance(
    @Nullable OfficeFill paint,
    double points,
    double width,
    String font,
    SpanStyle style,
    boolean bold) {
  public static final TextAppearance PLAIN = new TextAppearance(null, 11, 1, "");

  /** An average letter is half as wide as its font is high. */
  public static final double LETTER_WIDTH = 0.5;

  /** Tall letters stay legible when they are somewhat narrower than the smallest legible ones. */
  private static final double SQUEEZE_ALLOWANCE = 1.3;

  private static final Pattern PICTURE_FONT =
      Pattern.compile("(?i)w[ie]n?[gb]dings.*|marlett|.*dingbats|adobe ?blank");
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]{3}");

  /** Editors move letters by less than this share of their size only to align them. */
  private static final double LEAST_SHIFT = 0.2;

  public TextAppearance(@Nullable OfficeFill paint, double points, double width, String font) {
    this(paint, points, width, font, SpanStyle.PLAIN, false);
  }

  /**
   * Returns the shift of letters that are raised by that share of their size, as a style takes it.
   */
  public static int shift(double share) {
    return share >= LEAST_SHIFT ? 1 : share <= -LEAST_SHIFT ? -1 : 0;
  }

  /** Returns the shift that OOXML's {@code vertAlign} names, or else the other. */
  public static int shift(String vertAlign, int otherwise) {
    return switch (vertAlign) {
      case "superscript" -> 1;
      case "subscript" -> -1;
      default -> otherwise;
    };
  }

  /**
   * Returns the width left to letters that are scaled, and then set further apart by {@code
   * spacing} points.
   */
  public static double width(double points, double scale, double spacing) {
    return scale + spacing / (Math.max(points, 1) * LETTER_WIDTH);
  }

  public TextAppearance withPaint(@Nullable OfficeFill newPaint) {
    return new TextAppearance(newPaint, points, width, font, style, bold);
  }

  public TextAppearance withFont(String newFont) {
    return new TextAppearance(paint, points, width, newFont, style, bold);
  }

  public TextAppearance withStyle(SpanStyle newStyle) {
    return new TextAppearance(paint, points, width, font, newStyle, bold);
  }

  public TextAppearance scaled(double factor) {
    return new TextAppearance(paint, points * factor, width, font, style, bold);
  }

  /** Returns why the text cannot be read in this ink on that ground; null if it can. */
  public @Nullable HiddenReason hiding(String text, OfficeFill behind) {
    if (!Legibility.largeEnough(points)) {
      return new HiddenReason(RemovalRule.TINY, String.format(Locale.ROOT, "%.1f pt", points));
    }
    if (width < 1 && !Legibility.largeEnough(points * width * SQUEEZE_ALLOWANCE)) {
      return new HiddenReason(RemovalRule.TINY, "squeezed to " + Math.round(width * 100) + "%");
    }
    if (!font.isEmpty() && PICTURE_FONT.matcher(font).matches() && WORD.matcher(text).find()) {
      return new HiddenReason(RemovalRule.TEXT_MISMATCH, "drawn in " + font);
    }
    if (paint == null) {
      return null;
    }
    for (Colour colour : paint.colours()) {
      for (Colour ground : behind.colours()) {
        if (Legibility.standsOut(colour, ground)) {
          return null;
        }
      }
    }
    return paint.isOpaque()
        ? new HiddenReason(RemovalRule.LOW_CONTRAST, hex(paint) + " on " + hex(behind))
        : new HiddenReason(RemovalRule.TRANSPARENT, "transparent text");
  }

  private static String hex(OfficeFill fill) {
    return fill.colours().get(0).over(Colour.WHITE).hex();
  }
}
