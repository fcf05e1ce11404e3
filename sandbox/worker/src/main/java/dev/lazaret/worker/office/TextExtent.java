package dev.lazaret.worker.office;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import java.util.ArrayList;
import java.util.List;

/** Estimates the room that text takes, without fonts. It errs on the small side. */
public final class TextExtent {
  private static final double LETTER_WIDTH = 0.45;
  private static final double LINE_HEIGHT = 1.12;

  private TextExtent() {}

  /** Returns the box of content that is set from the top of the area. */
  public static Box of(OfficeContent item, Box area, boolean wraps) {
    if (item instanceof Paragraph paragraph) {
      return of(paragraph, area, wraps);
    }
    if (item instanceof Group group && group.hiding() == null && group.content().size() == 1) {
      return of(group.content().get(0), area, wraps);
    }
    double height = 0;
    if (item instanceof Group group && group.hiding() == null) {
      for (OfficeContent inner : group.content()) {
        height += of(inner, area, wraps).bottom() - area.y();
      }
    } else if (item instanceof OfficeContent.Table table) {
      for (List<OfficeContent.TableCell> row : table.rows()) {
        Box column = Units.box(0, 0, area.width() / Math.max(1, row.size()), 0);
        height +=
            row.stream()
                .mapToDouble(cell -> of(cell.content(), column, true).bottom() / cell.rows())
                .max()
                .orElse(0);
      }
    }
    return Units.box(area.x(), area.y(), area.width(), height);
  }

  private static Box of(Paragraph paragraph, Box area, boolean wraps) {
    OfficeContent.Setting setting = paragraph.setting();
    double points = 0;
    double longest = 0;
    double length = 0;
    double room = area.width() - setting.indent();
    // A box too narrow for one word lets its text run over.
    boolean wrapping = wraps && room >= TextAppearance.PLAIN.points() * 2;
    int lines = 1;
    for (FormattedRun run : paragraph.runs()) {
      if (run.hiding() != null) {
        continue;
      }
      points = Math.max(points, run.ink().points());
      double letter = run.ink().points() * Units.clamp(run.ink().width()) * LETTER_WIDTH;
      for (int i = 0; i < run.text().length(); i++) {
        if (run.text().charAt(i) == '\n' || (wrapping && length + letter > room)) {
          lines++;
          length = 0;
        }
        length += letter;
        longest = Math.max(longest, length);
      }
    }
    return Units.box(
        area.x() + setting.indent() + (room - longest) * setting.align(),
        area.y() + setting.spaceBefore(),
        longest,
        lines * points * LINE_HEIGHT * setting.lines());
  }

  static long letters(OfficeContent item) {
    if (item instanceof Paragraph paragraph) {
      return paragraph.runs().stream()
          .filter(run -> run.hiding() == null)
          .mapToLong(run -> run.text().length())
          .sum();
    }
    return item instanceof Group group && group.hiding() == null
        ? group.content().stream().mapToLong(TextExtent::letters).sum()
        : 0;
  }

  /**
   * Returns the content of a row of exactly that height, less the paragraphs that start below it.
   */
  public static List<OfficeContent> within(double height, List<OfficeContent> content) {
    var judged = new ArrayList<OfficeContent>();
    double top = 0;
    for (OfficeContent item : content) {
      judged.add(
          top < height
              ? item
              : OfficeContent.hidden(
                  RemovalRule.CLIPPED, "below a row's fixed height", List.of(item)));
      top += of(item, Units.box(0, 0, 0, 0), false).bottom();
    }
    return judged;
  }
}
