package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Places the items of a flex container. */
final class FlexLayout {
  private final CssBox container;
  private final Style style;
  private final double width;
  private final double height;
  private final double outerHeight;
  private final List<CssBox> items;

  FlexLayout(CssBox container, double width, double height, double outerHeight) {
    this.container = container;
    this.width = width;
    this.height = height;
    this.outerHeight = outerHeight;
    style = container.style;
    items = container.items();
    items.sort(Comparator.comparingDouble(item -> item.style.number(Property.ORDER)));
  }

  static boolean isColumn(CssBox container) {
    return container.style.keyword(Property.FLEX_DIRECTION).startsWith("column");
  }

  /** Returns the height of the content. */
  double arrange() {
    return isColumn(container) ? column() : rows();
  }

  private double gap(Property property) {
    return Sizing.or(style.length(property, width), 0);
  }

  private boolean isReversed() {
    return style.keyword(Property.FLEX_DIRECTION).endsWith("reverse");
  }

  /** The least height that the container will have, which its items may fill. */
  private double leastHeight(double content) {
    double frame = container.frame().down();
    return Sizing.or(
        height,
        Math.max(
            content,
            Sizing.or(Sizing.stated(container, Property.MIN_HEIGHT, outerHeight), 0) - frame));
  }

  private double rows() {
    double y = 0;
    int start = 0;
    double used = 0;
    for (int i = 0; i < items.size(); i++) {
      CssBox item = items.get(i);
      double basis =
          Sizing.or(
              Sizing.stated(item, Property.FLEX_BASIS, width),
              Sizing.stated(item, Property.WIDTH, width));
      item.width =
          Sizing.boundWidth(item, Double.isNaN(basis) ? Sizing.widths(item).most() : basis, width);
      double outer = item.width + Edges.margin(item.style, width).across();
      if (i > start && style.sets(Property.FLEX_WRAP) && used + outer > width + 1) {
        y += row(items.subList(start, i), y, false) + gap(Property.ROW_GAP);
        start = i;
        used = 0;
      }
      used += outer + gap(Property.COLUMN_GAP);
    }
    return y + row(items.subList(start, items.size()), y, start == 0);
  }

  private double spare(List<CssBox> row) {
    return width
        - gap(Property.COLUMN_GAP) * (row.size() - 1)
        - row.stream()
            .mapToDouble(item -> item.width + Edges.margin(item.style, width).across())
            .sum();
  }

  private double row(List<CssBox> row, double top, boolean only) {
    // Items that reach a bound leave their share to the others, and a few rounds settle that.
    List<CssBox> flexible = new ArrayList<>(row);
    for (int round = 0; round < 4 && !flexible.isEmpty(); round++) {
      flexible = flex(flexible, spare(row));
    }
    double tallest = 0;
    for (CssBox item : row) {
      boolean stretches = only && isStretched(item);
      Layout.box(
          item,
          item.width,
          width,
          height,
          stretches ? height - Edges.margin(item.style, width).down() : Double.NaN,
          null);
      tallest = Math.max(tallest, item.height + Edges.margin(item.style, width).down());
    }
    double rowHeight = only ? leastHeight(tallest) : tallest;
    double spare = spare(row);
    long autoMargins =
        row.stream()
            .mapToLong(
                item -> autos(item, Property.MARGIN_LEFT) + autos(item, Property.MARGIN_RIGHT))
            .sum();
    double perMargin = autoMargins > 0 ? Math.max(0, spare) / autoMargins : 0;
    boolean spread =
        style.keyword(Property.JUSTIFY_CONTENT).startsWith("space") && autoMargins == 0;
    double x = autoMargins > 0 ? 0 : spare * Layout.alignment(style, Property.JUSTIFY_CONTENT);
    for (CssBox item : row) {
      Edges margin = Edges.margin(item.style, width);
      x += margin.left() + perMargin * autos(item, Property.MARGIN_LEFT);
      boolean mirrored = isReversed() != style.is(Property.DIRECTION, "rtl");
      item.x = container.frame().left() + (mirrored ? width - x - item.width : x);
      if (isStretched(item)) {
        item.height = Sizing.boundHeight(item, rowHeight - margin.down(), height);
      }
      item.y =
          container.frame().top()
              + top
              + margin.top()
              + (rowHeight - item.height - margin.down())
                  * (autos(item, Property.MARGIN_TOP) > 0
                      ? 1 - 0.5 * autos(item, Property.MARGIN_BOTTOM)
                      : Layout.alignment(alignment(item)));
      x +=
          item.width
              + margin.right()
              + perMargin * autos(item, Property.MARGIN_RIGHT)
              + gap(Property.COLUMN_GAP);
      x += spread ? Math.max(0, spare) / Math.max(1, row.size() - 1) : 0;
    }
    return tallest;
  }

  private static int autos(CssBox item, Property margin) {
    return item.style.is(margin, "auto") ? 1 : 0;
  }

  private boolean isStretched(CssBox item) {
    return Layout.stretches(alignment(item))
        && autos(item, Property.MARGIN_TOP) == 0
        && !item.style.sets(Property.HEIGHT);
  }

  private List<Term> alignment(CssBox item) {
    return Layout.itemAlignment(item, Property.ALIGN_SELF, style, Property.ALIGN_ITEMS);
  }

  /** Shares out spare room, or the lack of it, and returns the items that could take more. */
  private List<CssBox> flex(List<CssBox> flexible, double spare) {
    ToDoubleFunction<CssBox> weight =
        item ->
            spare > 0
                ? item.style.number(Property.FLEX_GROW)
                : item.style.number(Property.FLEX_SHRINK) * item.width;
    double total = Math.max(1, flexible.stream().mapToDouble(weight).sum());
    List<CssBox> unbound = new ArrayList<>();
    for (CssBox item : flexible) {
      double wanted = item.width + spare * weight.applyAsDouble(item) / total;
      boolean floored = !item.holdsOverflow() && !item.style.sets(Property.MIN_WIDTH);
      double floor =
          floored
              ? Math.min(
                  Sizing.ofContent(item).least(),
                  Sizing.or(Sizing.stated(item, Property.WIDTH, width), Double.MAX_VALUE))
              : 0;
      item.width = Sizing.boundWidth(item, Math.max(wanted, floor), width);
      if (item.width == wanted) {
        unbound.add(item);
      }
    }
    return unbound.size() == flexible.size() ? List.of() : unbound;
  }

  private double column() {
    double used = gap(Property.ROW_GAP) * Math.max(0, items.size() - 1);
    for (CssBox item : items) {
      Edges margin = Edges.margin(item.style, width);
      double basis =
          item.holdsOverflow() && !(item.style.number(Property.FLEX_GROW) > 0)
              ? item.style.length(Property.FLEX_BASIS, height)
              : Double.NaN;
      Layout.box(
          item,
          Sizing.width(item, width - margin.across(), width, Layout.stretches(alignment(item))),
          width,
          height,
          basis,
          null);
      used += item.height + margin.down();
    }
    double spare = leastHeight(used) - used;
    ToDoubleFunction<CssBox> weight =
        item ->
            spare > 0
                ? item.style.number(Property.FLEX_GROW)
                : item.holdsOverflow() ? item.style.number(Property.FLEX_SHRINK) * item.height : 0;
    double total = items.stream().mapToDouble(weight).sum();
    double y = total > 0 ? 0 : spare * Layout.alignment(style, Property.JUSTIFY_CONTENT);
    for (CssBox item : items) {
      Edges margin = Edges.margin(item.style, width);
      item.height =
          Sizing.boundHeight(
              item,
              item.height + (total > 0 ? spare * weight.applyAsDouble(item) / total : 0),
              height);
      double across =
          autos(item, Property.MARGIN_LEFT) > 0
              ? 1 - 0.5 * autos(item, Property.MARGIN_RIGHT)
              : Layout.alignment(alignment(item));
      item.x =
          container.frame().left()
              + margin.left()
              + (width - item.width - margin.across()) * across;
      y += margin.top();
      item.y = container.frame().top() + (isReversed() ? used + spare - y - item.height : y);
      y += item.height + margin.bottom() + gap(Property.ROW_GAP);
    }
    return used;
  }
}
