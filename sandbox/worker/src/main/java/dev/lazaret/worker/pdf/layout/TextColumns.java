package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import dev.lazaret.worker.pdf.layout.Gutters.Stretch;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two bodies of text side by side, of which one is read to its end before the other.
 *
 * @param end the index of the first row below them
 */
record TextColumns(List<PageElement> first, List<PageElement> second, int end) {
  /** A column may begin this many rows below its neighbour. */
  private static final int LOOK_AHEAD = 3;

  /** Only the leftmost gaps of a row are tried: the rest are found in the second column. */
  private static final int MAX_CHANNELS = 6;

  /** Returns the tallest columns that start at a row, if any do. */
  static @Nullable TextColumns at(List<ElementRow> rows, int start) {
    Gutters gutters = Gutters.of(rows.get(start));
    for (int i = start + 1; i < Math.min(rows.size(), start + LOOK_AHEAD); i++) {
      if (gutters.channels().isEmpty() && !parted(rows, i)) {
        gutters = gutters.with(rows.get(i));
      }
    }
    TextColumns best = null;
    for (Stretch channel : gutters.channels().stream().limit(MAX_CHANNELS).toList()) {
      TextColumns found = along(rows, start, channel, gutters.minimum());
      if (found != null && (best == null || found.end > best.end)) {
        best = found;
      }
    }
    return best;
  }

  private static @Nullable TextColumns along(
      List<ElementRow> rows, int start, Stretch channel, float least) {
    Stretch white = channel;
    int end = start;
    float bottom = rows.get(start).box().bottom();
    for (; end < rows.size(); end++) {
      ElementRow row = rows.get(end);
      Stretch rest = narrowed(white, row);
      if (rest.to() - rest.from() < least || (row.box().y() > bottom && parted(rows, end))) {
        break;
      }
      white = rest;
      bottom = Math.max(bottom, row.box().bottom());
    }
    var left = new ArrayList<PageElement>();
    var right = new ArrayList<PageElement>();
    for (PageElement item : ElementRow.itemsOf(rows.subList(start, end))) {
      (item.box().x() < white.middle() ? left : right).add(item);
    }
    if (left.isEmpty() || right.isEmpty() || !independent(left, right, end - start)) {
      return null;
    }
    return Direction.rightToLeft(left) && Direction.rightToLeft(right)
        ? new TextColumns(right, left, end)
        : new TextColumns(left, right, end);
  }

  /**
   * Returns whether a white band across both columns, such as that above a footer, precedes a row.
   */
  private static boolean parted(List<ElementRow> rows, int index) {
    Box above = rows.get(index - 1).box();
    Box row = rows.get(index).box();
    return row.y() - above.bottom() > 2.2f * Math.min(above.height(), row.height());
  }

  private static Stretch narrowed(Stretch white, ElementRow row) {
    float from = white.from();
    float to = white.to();
    for (PageElement item : row.items()) {
      Box box = item.box();
      if (box.right() > from && box.x() < to) {
        if (box.x() - from > to - box.right()) {
          to = box.x();
        } else {
          from = box.right();
        }
      }
    }
    return new Stretch(from, to);
  }

  /** Tells columns from the two halves of a table, whose rows are read across. */
  private static boolean independent(
      List<PageElement> leftItems, List<PageElement> rightItems, int rows) {
    List<ElementRow> left = ElementRow.of(leftItems);
    List<ElementRow> right = ElementRow.of(rightItems);
    if (hasTableBeside(left, right) || hasTableBeside(right, left)) {
      return true;
    }
    if (left.stream().anyMatch(ElementRow::hasTable)
        || right.stream().anyMatch(ElementRow::hasTable)) {
      // A line or two above or below a table do not make a column.
      return Stream.of(left, right)
          .allMatch(side -> side.size() > 2 || side.stream().anyMatch(ElementRow::hasTable));
    }
    if (left.size() < 2 || right.size() < 2) {
      return false;
    }
    if (isProse(left) && isProse(right)) {
      return true;
    }
    if (!drawnApart(leftItems, rightItems)) {
      return false;
    }
    // Some programs draw a table column by column, or all labels before all values.
    int shared = left.size() + right.size() - rows;
    boolean aligned = shared >= 0.8 * Math.min(left.size(), right.size());
    boolean labels =
        left.stream().filter(row -> row.text().endsWith(":")).count() * 2 > left.size();
    boolean figures =
        right.stream().filter(row -> row.segments().get(0).isFigure()).count() * 3 > right.size();
    boolean marks = left.stream().allMatch(row -> row.box().width() < 5 * row.box().height());
    return !aligned || !(labels || figures || marks);
  }

  private static boolean hasTableBeside(List<ElementRow> side, List<ElementRow> other) {
    float top = other.get(0).box().y();
    float bottom = other.get(other.size() - 1).box().bottom();
    return side.stream()
        .anyMatch(row -> row.hasTable() && row.box().y() < bottom && row.box().bottom() > top);
  }

  private static boolean drawnApart(List<PageElement> left, List<PageElement> right) {
    var sides = new TreeMap<Integer, Boolean>();
    left.forEach(item -> sides.put(item.order(), true));
    right.forEach(item -> sides.put(item.order(), false));
    int changes = 0;
    boolean side = sides.firstEntry().getValue();
    for (boolean next : sides.values()) {
      changes += next == side ? 0 : 1;
      side = next;
    }
    return changes <= 1 + Math.min(left.size(), right.size()) / 6;
  }

  /** Returns whether the lines are running text, which is mostly long and ends near one margin. */
  private static boolean isProse(List<ElementRow> lines) {
    double widest = lines.stream().mapToDouble(line -> line.box().width()).max().orElse(0);
    long full =
        lines.stream()
            .filter(line -> line.main().box().width() > 0.4 * widest)
            .filter(line -> line.box().width() > Math.max(0.8 * widest, 11 * line.main().size()))
            .count();
    long continued =
        lines.stream()
            .map(line -> line.text().codePointAt(0))
            .filter(first -> Character.isLetter(first) && !Character.isUpperCase(first))
            .count();
    return full >= 3 && full * 2 >= lines.size() && continued * 4 >= lines.size();
  }
}
