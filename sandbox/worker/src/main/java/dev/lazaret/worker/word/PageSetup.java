package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.TextExtent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page's size and margins in points, and its colour. */
record PageSetup(
    double width,
    double height,
    double left,
    double top,
    double right,
    double bottom,
    OfficeFill background) {
  /** Text that starts this close to the right edge has no room for a word. */
  private static final double WORD = 20;

  Box textArea(double y) {
    return Units.box(left, y, Math.max(WORD, width - left - right), 0);
  }

  /**
   * Returns whether the content fits on one page, with room to spare for the error of our estimate.
   */
  boolean surelyHolds(List<OfficeContent> body) {
    return body.stream().noneMatch(OfficeContent.PageBreak.class::isInstance)
        && TextExtent.of(OfficeContent.group(body), textArea(0), true).bottom()
            < (height - top - bottom) / 4;
  }

  /** Returns why a paragraph or a table with these indents is not on the page; null if it is. */
  @Nullable HiddenReason pushedOff(
      OfficeContent content, double leftIndent, double rightIndent, double align) {
    double start = left + leftIndent;
    double room = width - right - rightIndent - start;
    if (start >= 0 && start < width - WORD && start + room <= width) {
      return null;
    }
    double length =
        TextExtent.of(content, Units.box(0, 0, Math.max(room, 2 * WORD), 0), true).width();
    double x = start + Math.max(0, room - length) * align;
    boolean off = x > width - WORD || x + length * (1 - Legibility.MIN_SHARE_IN_VIEW / 2) < 0;
    return HiddenReason.when(off, RemovalRule.OFF_PAGE, "indented to " + Math.round(x) + " pt");
  }

  /**
   * Returns why a frame is not on the page. Where {@code y} counts from a paragraph, that may be
   * anywhere on it.
   */
  @Nullable HiddenReason outside(Box box, boolean fromPage) {
    boolean off =
        box.right() < 0
            || box.x() > width
            || box.y() > height
            || box.bottom() < (fromPage ? 0 : -height);
    return HiddenReason.when(
        off,
        RemovalRule.OFF_PAGE,
        "at " + Math.round(box.x()) + ", " + Math.round(box.y()) + " pt");
  }

  OfficeContent floating(List<OfficeShape> shapes, boolean fromPage, long order, boolean wrapped) {
    List<OfficeShape> judged =
        shapes.stream()
            .map(
                shape ->
                    shape.box() == null ? shape : shape.hiddenBy(outside(shape.box(), fromPage)))
            .toList();
    return new OfficeContent.Floating(judged, fromPage, order, wrapped);
  }
}
