package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.geom.AffineTransform;
import java.util.stream.Stream;

/**
 * Text whose lines run down the page. It is laid out as if they ran across, and then turned.
 *
 * @param along the length of its lines
 * @param across the room that they take side by side
 */
record VerticalText(double along, double across) {
  /**
   * Whether the box starts vertical text that can be turned as a whole. The page itself, a box that
   * scrolls and one with sized or placed boxes in it stay horizontal.
   */
  static boolean isSetIn(CssBox box) {
    return isVertical(box.style)
        && (box.display == Display.BLOCK || box.display == Display.CELL)
        && box.parent != null
        && box.parent.parent != null
        && !isVertical(box.parent.style)
        && !box.style.keyword(Property.OVERFLOW_X).matches("auto|scroll")
        && !box.style.keyword(Property.OVERFLOW_Y).matches("auto|scroll")
        && holdsOnlyText(box);
  }

  private static boolean isVertical(Style style) {
    return style.sets(Property.WRITING_MODE)
        && style.keyword(Property.WRITING_MODE).matches("(vertical|sideways|tb).*");
  }

  private static boolean holdsOnlyText(CssBox box) {
    return box.children.stream()
        .allMatch(
            child ->
                !(child instanceof CssBox inner)
                    || (!Sizing.isReplaced(inner)
                        && isVertical(inner.style)
                        && Stream.of(Property.WIDTH, Property.HEIGHT, Property.POSITION)
                            .noneMatch(inner.style::sets)
                        && holdsOnlyText(inner)));
  }

  /** Lays the text out the first time, which may be when a parent asks how wide the box is. */
  static VerticalText of(CssBox box) {
    if (box.vertical == null) {
      box.border = Edges.border(box.style);
      box.padding = Edges.padding(box.style, 0);
      double most =
          Sizing.or(
              Sizing.stated(box, Property.HEIGHT, Double.NaN),
              Math.min(Calc.SCREEN_HEIGHT, Sizing.ofLines(box).most()) + box.frame().down());
      double along = Sizing.boundHeight(box, most, Double.NaN) - box.frame().down();
      box.vertical = new VerticalText(along, new Flow(box, along, Double.NaN, null).arrange());
    }
    return box.vertical;
  }

  /** Turns the text into a content box of this width, and returns its height. */
  double place(CssBox box, double width) {
    String mode = box.style.keyword(Property.WRITING_MODE);
    boolean fromLeft = mode.endsWith("-lr");
    boolean upwards = mode.equals("sideways-lr");
    Edges frame = box.frame();
    var view =
        new AffineTransform(
            0,
            upwards ? -1 : 1,
            fromLeft ? 1 : -1,
            0,
            frame.left() + (fromLeft ? 0 : width),
            frame.top() + (upwards ? along : 0));
    view.translate(-frame.left(), -frame.top());
    box.view = view;
    return along;
  }
}
