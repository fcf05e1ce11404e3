package dev.lazaret.worker.office;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Content with its effective formatting, before anything is judged. Every format is read into it.
 */
public sealed interface OfficeContent {
  static Paragraph paragraph(String text) {
    return new Paragraph(ParagraphRole.BODY, List.of(FormattedRun.plain(text)), Setting.PLAIN);
  }

  static Paragraph paragraph(String text, TextAppearance ink) {
    return new Paragraph(ParagraphRole.BODY, List.of(FormattedRun.of(text, ink)), Setting.PLAIN);
  }

  /** WordArt is stretched to its box, and its letters take the shape's fill and line. */
  static Paragraph wordArt(String text, OfficeFill paint, @Nullable Box box) {
    double points =
        box == null
            ? TextAppearance.PLAIN.points()
            : Math.min(box.height(), 2.0 * box.width() / text.length());
    return paragraph(text, new TextAppearance(paint, points, 1, ""));
  }

  static Group chartLabel(String text, TextAppearance ink, OfficeFill fill, boolean drawn) {
    return new Group(
        List.of(paragraph(text, ink)),
        fill,
        HiddenReason.when(
            !drawn, RemovalRule.NOT_DISPLAYED, "a label that the chart does not draw"));
  }

  static Group group(List<OfficeContent> content) {
    return hidden(null, content);
  }

  static Group hidden(RemovalRule rule, String cause, List<OfficeContent> content) {
    return hidden(new HiddenReason(rule, cause), content);
  }

  static Group hidden(@Nullable HiddenReason hiding, List<OfficeContent> content) {
    return new Group(content, OfficeFill.NONE, hiding);
  }

  record Paragraph(ParagraphRole role, List<FormattedRun> runs, Setting setting)
      implements OfficeContent {}

  /**
   * Where a paragraph's lines go, in points.
   *
   * @param align 0 for left, 0.5 for centred, 1 for right
   * @param lines the line spacing as a share of the usual
   */
  record Setting(double align, double indent, double spaceBefore, double lines) {
    public static final Setting PLAIN = new Setting(0, 0, 0, 1);
  }

  /** A table, which is {@code headed} if the file marks its first row as a header. */
  record Table(List<List<TableCell>> rows, boolean headed) implements OfficeContent {}

  record TableCell(OfficeContent content, int columns, int rows) {}

  /** Content on a fill of its own, or hidden as a whole: a section, a cell, a shaded paragraph. */
  record Group(List<OfficeContent> content, OfficeFill fill, @Nullable HiddenReason hiding)
      implements OfficeContent {}

  /** A note, a comment or alt text. */
  record Aside(Extra kind, String text) implements OfficeContent {}

  /** Something that is never delivered, such as a field that would run a program. */
  record Omitted(RemovalRule rule, String text, String cause) implements OfficeContent {}

  /**
   * A picture, which may hold text.
   *
   * @param view null if we cannot tell what of it is shown, or in which colours
   */
  record Picture(Supplier<byte[]> bytes, @Nullable View view) implements OfficeContent {
    /** The part that is shown, in shares of the whole, and its size on the page in points. */
    public record View(Rectangle2D crop, double width, double height) {}
  }

  /** Marks a place where we cannot tell whether the text is in view. */
  record Doubt() implements OfficeContent {}

  /** The start of a new page. */
  record PageBreak() implements OfficeContent {}

  /**
   * Shapes that float over or under running text, and belong to the paragraph that follows.
   *
   * @param fromPage whether their boxes are measured from the page's top, and not the paragraph's
   * @param order the stacking order; running text is at 0
   * @param wrapped whether running text keeps clear of them
   */
  record Floating(List<OfficeShape> shapes, boolean fromPage, long order, boolean wrapped)
      implements OfficeContent {}
}
