package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Places a page's boxes and words on a desktop screen. It follows CSS closely where a page states
 * sizes and places, and estimates where fonts and images would decide. Each box is laid out once.
 */
public final class Layout {
  private Layout() {}

  public static void page(CssBox root, Map<String, Element> byId) {
    Edges margin = Edges.margin(root.style, Calc.SCREEN_WIDTH);
    double width = Sizing.width(root, Calc.SCREEN_WIDTH - margin.across(), Calc.SCREEN_WIDTH, true);
    box(root, width, Calc.SCREEN_WIDTH, Calc.SCREEN_HEIGHT);
    root.x = margin.left();
    root.y = margin.top();
    finish(root, Calc.SCREEN_WIDTH, Calc.SCREEN_HEIGHT, byId);
  }

  /** Lays out what a box of this width holds, and so finds its height. */
  static void box(CssBox box, double width, double outerWidth, double outerHeight) {
    box(box, width, outerWidth, outerHeight, Double.NaN, null);
  }

  /**
   * @param autoHeight the height to take if the style states none, or NaN for that of the content
   * @param floats those of the flow around, if the box is part of it
   */
  static void box(
      CssBox box,
      double width,
      double outerWidth,
      double outerHeight,
      double autoHeight,
      @Nullable Floats floats) {
    box.border = Edges.border(box.style);
    box.padding = Edges.padding(box.style, outerWidth);
    box.width = width;
    Edges frame = box.frame();
    double stated = Sizing.or(Sizing.stated(box, Property.HEIGHT, outerHeight), autoHeight);
    double inner = Math.max(0, width - frame.across());
    double innerHeight = Sizing.boundHeight(box, stated, outerHeight) - frame.down();
    double content =
        switch (box.display) {
          case REPLACED, DRAWING -> 0;
          case FLEX -> new FlexLayout(box, inner, innerHeight, outerHeight).arrange();
          case GRID -> new GridLayout(box, inner, innerHeight).arrange();
          case TABLE -> new TableLayout(box).arrange(inner);
          case ROW -> new FlexLayout(box, inner, innerHeight, outerHeight).arrange();
          default ->
              VerticalText.isSetIn(box)
                  ? VerticalText.of(box).place(box, inner)
                  : Columns.areSetIn(box)
                      ? new Columns(box, inner)
                          .arrange(
                              innerHeight,
                              Sizing.stated(box, Property.MAX_HEIGHT, outerHeight) - frame.down())
                      : new Flow(box, inner, innerHeight, floats).arrange();
        };
    boolean sizeless =
        box.style.has(Property.CONTAIN, "size")
            || box.style.has(Property.CONTAIN, "strict")
            || box.style.has(Property.CONTAINER_TYPE, "size");
    double byRatio = inner / Sizing.ratio(box);
    double natural =
        frame.down()
            + (sizeless
                ? 0
                : box.holdsOverflow()
                    ? Sizing.or(byRatio, content)
                    : Math.max(content, Sizing.or(byRatio, 0)));
    box.height = Sizing.boundHeight(box, Sizing.or(stated, natural), outerHeight);
    if (box.display == Display.TABLE || box.display == Display.CELL) {
      box.height = Math.max(box.height, natural);
    }
    box.contentHeight = content;
    if (box.display == Display.BLOCK
        && box.view == null
        && box.style.sets(Property.ALIGN_CONTENT)) {
      box.lower(
          Math.max(0, box.height - frame.down() - content)
              * alignment(box.style, Property.ALIGN_CONTENT));
    }
  }

  /** Places what does not disturb the flow: relative offsets, absolute boxes and drawings. */
  private static void finish(
      CssBox box, double outerWidth, double outerHeight, Map<String, Element> byId) {
    if (box.isOutOfFlow() && box.parent != null) {
      absolute(box);
    } else if (box.style.is(Property.POSITION, "relative") && box.display != Display.GRAPHIC) {
      box.x += offset(box.style, Property.LEFT, Property.RIGHT, outerWidth);
      box.y += offset(box.style, Property.TOP, Property.BOTTOM, outerHeight);
    }
    if (box.display == Display.DRAWING) {
      Drawing.arrange(box, byId);
    }
    double width = box.isInline() ? outerWidth : box.width;
    double height =
        box.isInline() ? outerHeight : box.style.sets(Property.HEIGHT) ? box.height : Double.NaN;
    for (Content child : box.children) {
      if (child instanceof CssBox inner) {
        finish(inner, width, height, byId);
      }
    }
  }

  private static double offset(Style style, Property start, Property end, double whole) {
    return Sizing.or(style.length(start, whole), Sizing.or(-style.length(end, whole), 0));
  }

  /** The box comes with the place that it would have had in the flow. */
  private static void absolute(CssBox box) {
    CssBox holder = box.containingBlock();
    Rectangle2D area =
        holder == null
            ? new Rectangle2D.Double(0, 0, Calc.SCREEN_WIDTH, Calc.SCREEN_HEIGHT)
            : holder.border.inside(holder.bounds());
    double originX = area.getX();
    double originY = area.getY();
    for (CssBox above = box.parent; above != holder && above != null; above = above.parent) {
      originX -= above.x;
      originY -= above.y;
    }
    Style style = box.style;
    double width = area.getWidth();
    double height = area.getHeight();
    Edges margin = Edges.margin(style, width);
    var inset =
        new Edges(
            style.length(Property.TOP, height),
            style.length(Property.RIGHT, width),
            style.length(Property.BOTTOM, height),
            style.length(Property.LEFT, width));
    double room =
        width - margin.across() - Sizing.or(inset.left(), 0) - Sizing.or(inset.right(), 0);
    double autoHeight =
        Sizing.isReplaced(box) || style.sets(Property.HEIGHT)
            ? Double.NaN
            : height - inset.down() - margin.down();
    box(
        box,
        Sizing.width(box, room, width, !Double.isNaN(inset.across())),
        width,
        height,
        autoHeight,
        null);
    double spareX = width - box.width - margin.across();
    double spareY = height - box.height - margin.down();
    box.x =
        margin.left()
            + Sizing.or(
                originX
                    + place(
                        inset.left(),
                        inset.right(),
                        spareX,
                        style.is(Property.MARGIN_LEFT, "auto")),
                box.x);
    box.y =
        margin.top()
            + Sizing.or(
                originY
                    + place(
                        inset.top(), inset.bottom(), spareY, style.is(Property.MARGIN_TOP, "auto")),
                box.y);
  }

  private static double place(double start, double end, double spare, boolean centres) {
    double centred = centres ? Math.max(0, spare - start - end) / 2 : 0;
    return Sizing.or(start + Sizing.or(centred, 0), spare - end);
  }

  /** An item's own alignment, or else the one that its container gives to all. */
  static List<Term> itemAlignment(CssBox item, Property own, Style container, Property all) {
    return item.style.sets(own) ? item.style.get(own) : container.get(all);
  }

  static boolean stretches(List<Term> alignment) {
    return alignment.get(0).is("normal") || alignment.get(0).is("stretch");
  }

  /** How far along its spare room a keyword such as "center" or "flex-end" puts a thing. */
  static double alignment(Style style, Property property) {
    return alignment(style.get(property));
  }

  static double alignment(List<Term> terms) {
    String keyword = terms.get(terms.size() - 1).keyword();
    return keyword.endsWith("center")
        ? 0.5
        : keyword.endsWith("end") || keyword.endsWith("right") ? 1 : 0;
  }
}
