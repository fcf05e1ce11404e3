package dev.lazaret.worker.sheet;

import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TextAppearance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Formatting that cells take when a formula holds.
 *
 * @param test null if we cannot evaluate it
 * @param priority the lowest wins
 * @param stops whether later rules are skipped once this one holds
 */
record ConditionalFormat(
    @Nullable Formula test,
    int priority,
    boolean stops,
    @Nullable OfficeFill paint,
    @Nullable OfficeFill fill,
    @Nullable CellNumberFormat format,
    boolean struck) {
  /** Returns the formula of a comparison as OOXML names it. "_" stands for the cell itself. */
  static String comparison(String operator, String first, String second) {
    String between = "AND(_>=MIN(%1$s,%2$s),_<=MAX(%1$s,%2$s))".formatted(first, second);
    return switch (operator) {
      case "between" -> between;
      case "notBetween" -> "NOT(" + between + ")";
      case "equal" -> "_=(" + first + ")";
      case "notEqual" -> "_<>(" + first + ")";
      default ->
          (operator.startsWith("less") ? "_<" : "_>")
              + (operator.endsWith("OrEqual") ? "=(" : "(")
              + first
              + ")";
    };
  }

  /**
   * Applies the rules that hold. {@code unknown} says whether those that we cannot evaluate hold.
   */
  static CellFormatting apply(
      List<ConditionalFormat> rules, CellFormatting look, Formula.At at, boolean unknown) {
    OfficeFill paint = null;
    OfficeFill fill = null;
    CellNumberFormat format = null;
    TextAppearance ink = look.ink();
    for (ConditionalFormat rule : rules) {
      if (rule.test() == null ? unknown : rule.test().holds(at)) {
        paint = paint != null ? paint : rule.paint();
        fill = fill != null ? fill : rule.fill();
        format = format != null ? format : rule.format();
        ink = rule.struck() ? ink.withStyle(ink.style().withStruck(true)) : ink;
        if (rule.stops()) {
          break;
        }
      }
    }
    return new CellFormatting(
        paint == null ? ink : ink.withPaint(paint),
        fill == null ? look.fill() : fill,
        format == null ? look.format() : format,
        look.shrinks());
  }
}
