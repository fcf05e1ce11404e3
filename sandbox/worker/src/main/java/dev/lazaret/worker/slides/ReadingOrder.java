package dev.lazaret.worker.slides;

import dev.lazaret.wire.Box;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import dev.lazaret.worker.office.OfficeShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Orders a slide's shapes by cutting it recursively along its widest empty bands. */
final class ReadingOrder {
  /** Boxes are drawn generously and overlap; this share of each side is not counted. */
  private static final double MARGIN = 0.1;

  /** Each cut sorts its shapes again, so the cutting stops at this depth. */
  private static final int MAX_DEPTH = 40;

  private record Item(int index, Box box) {}

  /** The widest gap along one axis, which comes before the item at {@code at}. */
  private record Cut(List<Item> sorted, int at, double gap) {}

  private ReadingOrder() {}

  /** Returns the indexes of the shapes that have content, titles first. */
  static List<Integer> of(List<OfficeShape> shapes) {
    var order = new ArrayList<Integer>();
    var unplaced = new ArrayList<Integer>();
    var items = new ArrayList<Item>();
    for (int i = 0; i < shapes.size(); i++) {
      List<OfficeContent> content = shapes.get(i).body().content();
      Box box = shapes.get(i).box();
      if (content.stream()
          .anyMatch(piece -> piece instanceof Paragraph text && text.role().heading() > 0)) {
        order.add(i);
      } else if (box == null || content.stream().allMatch(ReadingOrder::isBlank)) {
        unplaced.add(i);
      } else {
        items.add(new Item(i, box));
      }
    }
    arrange(items, 0, order);
    order.addAll(unplaced);
    return order;
  }

  private static boolean isBlank(OfficeContent piece) {
    return piece instanceof OfficeContent.Aside
        || (piece instanceof Paragraph text
            && text.runs().stream().allMatch(run -> run.text().isBlank()));
  }

  private static void arrange(List<Item> items, int depth, List<Integer> order) {
    Cut rows = cut(items, Box::y, Box::height);
    Cut columns = cut(items, Box::x, Box::width);
    Cut widest = columns.gap() > rows.gap() ? columns : rows;
    if (widest.gap() <= 0 || depth > MAX_DEPTH) {
      rows.sorted().forEach(item -> order.add(item.index()));
    } else {
      arrange(widest.sorted().subList(0, widest.at()), depth + 1, order);
      arrange(widest.sorted().subList(widest.at(), items.size()), depth + 1, order);
    }
  }

  private static Cut cut(
      List<Item> items, ToDoubleFunction<Box> start, ToDoubleFunction<Box> size) {
    ToDoubleFunction<Item> from =
        item -> start.applyAsDouble(item.box()) + MARGIN * size.applyAsDouble(item.box());
    List<Item> sorted = items.stream().sorted(Comparator.comparingDouble(from)).toList();
    var widest = new Cut(sorted, 0, 0);
    double reach = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < sorted.size(); i++) {
      double begin = from.applyAsDouble(sorted.get(i));
      if (i > 0 && begin - reach > widest.gap()) {
        widest = new Cut(sorted, i, begin - reach);
      }
      reach = Math.max(reach, begin + (1 - 2 * MARGIN) * size.applyAsDouble(sorted.get(i).box()));
    }
    return widest;
  }
}
