package dev.lazaret.worker.office;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Something drawn on a slide, a page or a sheet.
 *
 * @param box null where the file does not say
 * @param solid the part of the box that the fill surely paints, and stays on
 */
public record OfficeShape(
    @Nullable Box box,
    @Nullable Box solid,
    OfficeFill fill,
    Body body,
    @Nullable HiddenReason hiding) {
  /**
   * A shape's text.
   *
   * @param area where its lines are set; null if we cannot tell where each paragraph lands
   * @param anchor 0 for the top of the area, 0.5 for its middle, 1 for its bottom
   * @param clips whether lines that do not fit are cut off
   */
  public record Body(
      List<OfficeContent> content,
      @Nullable Box area,
      double anchor,
      boolean wraps,
      boolean clips) {
    public static Body of(List<OfficeContent> content) {
      return new Body(content, null, 0, true, false);
    }

    /** Hides content that would be too small to read once it is shrunk to fit the box. */
    public static List<OfficeContent> shrunk(List<OfficeContent> content, Box box) {
      OfficeContent all = OfficeContent.group(content);
      double least = Legibility.MIN_POINTS;
      double room = box.width() * box.height() / (least * least * TextAppearance.LETTER_WIDTH);
      return TextExtent.letters(all) <= room
          ? content
          : List.of(OfficeContent.hidden(RemovalRule.TINY, "shrunk to fit its box", content));
    }
  }

  /** The outline, as far as it decides what a fill covers. */
  public enum Outline {
    RECTANGLE(0),
    /** The largest rectangle inside an ellipse leaves this share on each side. */
    ELLIPSE(0.15),
    OTHER(0.5);

    private final double margin;

    Outline(double margin) {
      this.margin = margin;
    }

    public @Nullable Box solid(@Nullable Box box) {
      if (box == null || this == OTHER) {
        return null;
      }
      double kept = 1 - 2 * margin;
      return Units.box(
          box.x() + margin * box.width(),
          box.y() + margin * box.height(),
          kept * box.width(),
          kept * box.height());
    }
  }

  /** Returns the upright box around one that is turned about its centre. */
  public static Box turned(Box box, double degrees) {
    double cos = Math.abs(Math.cos(Math.toRadians(degrees)));
    double sin = Math.abs(Math.sin(Math.toRadians(degrees)));
    double width = box.width() * cos + box.height() * sin;
    double height = box.width() * sin + box.height() * cos;
    return Units.box(
        box.x() + (box.width() - width) / 2, box.y() + (box.height() - height) / 2, width, height);
  }

  public OfficeShape hiddenBy(@Nullable HiddenReason reason) {
    return new OfficeShape(box, solid, fill, body, HiddenReason.first(reason, hiding));
  }

  public OfficeShape uncovering() {
    return new OfficeShape(box, null, fill, body, hiding);
  }

  public OfficeShape moved(double right, double down) {
    UnaryOperator<@Nullable Box> move =
        each ->
            each == null
                ? null
                : Units.box(each.x() + right, each.y() + down, each.width(), each.height());
    var moved =
        new Body(
            body.content(), move.apply(body.area()), body.anchor(), body.wraps(), body.clips());
    return new OfficeShape(move.apply(box), move.apply(solid), fill, moved, hiding);
  }

  /** Returns the shape's text, judged without regard to other shapes. */
  public OfficeContent alone() {
    return OfficeContent.hidden(hiding, new ShapeStack(null, List.of(this)).content(0));
  }
}
