package dev.lazaret.worker.layout;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * An element as it is rendered. Its place is that of its border box within its parent's. An inline
 * box has no corner of its own, so what it holds is placed in the block around it.
 */
public final class CssBox implements Content {
  /** Null for generated content and for boxes that only wrap text. */
  public final @Nullable Element element;

  public final @Nullable CssBox parent;
  public final Style style;
  public final Display display;
  public final List<Content> children = new ArrayList<>(2);
  public @Nullable Style firstLine;

  /** Set on a section that is folded away and that the caller asked for. */
  public boolean unfolded;

  public double x;
  public double y;
  public double width;
  public double height;

  public Edges border = Edges.NONE;
  public Edges padding = Edges.NONE;

  /** An inline box's piece of each line. */
  public final List<Rectangle2D> pieces = new ArrayList<>(0);

  /** A graphic's outline. */
  public @Nullable Shape outline;

  /** From the coordinates of a drawing's or graphic's children to its own. */
  public @Nullable AffineTransform view;

  /** The colour of the table column that a cell stands in. */
  public Colour columnColour = Colour.TRANSPARENT;

  @Nullable Widths widths;

  /** The size of vertical text, once it is laid out. */
  @Nullable VerticalText vertical;

  /** How much of its height the content needs. */
  double contentHeight;

  /** The room that blocks take inside an inline box. */
  private @Nullable Rectangle2D blocks;

  /** The margin that a last child passes through this box's bottom edge. */
  Margin escapedMargin = Margin.NONE;

  public CssBox(@Nullable Element element, @Nullable CssBox parent, Style style, Display display) {
    this.element = element;
    this.parent = parent;
    this.style = style;
    boolean madeBlock =
        parent == null || isItem() || isOutOfFlow(style) || style.sets(Property.FLOAT);
    this.display = display == Display.INLINE && madeBlock ? Display.BLOCK : display;
  }

  /** The narrowest and the widest that a border box would be of its own accord. */
  record Widths(double least, double most) {}

  public String tag() {
    return element == null ? "" : element.normalName();
  }

  public String attribute(String name) {
    return element == null ? "" : element.attr(name);
  }

  /** A small whole number in an attribute, such as {@code colspan}. */
  public int number(String name, int otherwise) {
    String digits = attribute(name).strip();
    return !digits.isEmpty() && digits.matches("-?\\d{1,8}") ? Integer.parseInt(digits) : otherwise;
  }

  public boolean isInline() {
    return display == Display.INLINE || display == Display.CONTENTS;
  }

  public boolean isOutOfFlow() {
    return display != Display.GRAPHIC && isOutOfFlow(style);
  }

  private static boolean isOutOfFlow(Style style) {
    return style.is(Property.POSITION, "absolute") || style.is(Property.POSITION, "fixed");
  }

  /** Whether a flex or grid container places this box. */
  public boolean isItem() {
    Display around = parent == null ? Display.BLOCK : parent.arrangement();
    return around == Display.FLEX || around == Display.GRID;
  }

  /** How this box's children are arranged, looking through {@code display: contents}. */
  public Display arrangement() {
    return display == Display.CONTENTS && parent != null ? parent.arrangement() : display;
  }

  public boolean isTransformed() {
    return !isInline()
        && (style.sets(Property.TRANSFORM)
            || style.sets(Property.TRANSLATE)
            || style.sets(Property.SCALE)
            || style.sets(Property.ROTATE)
            || (style.sets(Property.WILL_CHANGE) && style.has(Property.WILL_CHANGE, "transform")));
  }

  /** Whether content that passes the padding box is cut off or scrolled. */
  public boolean holdsOverflow() {
    boolean applies =
        !isInline() && display != Display.ROW && display != Display.ROW_GROUP && !lendsToPage();
    return applies && (style.sets(Property.OVERFLOW_X) || style.sets(Property.OVERFLOW_Y));
  }

  /** The overflow of the root, or else of the body, is that of the window. */
  public boolean lendsToPage() {
    return parent == null
        || (parent.parent == null
            && tag().equals("body")
            && !parent.style.sets(Property.OVERFLOW_X)
            && !parent.style.sets(Property.OVERFLOW_Y));
  }

  public boolean floats() {
    return style.sets(Property.FLOAT) && !isOutOfFlow() && !isItem();
  }

  /** Border and padding together. */
  Edges frame() {
    return border.plus(padding);
  }

  public boolean containsPaint() {
    return !isInline()
        && (style.has(Property.CONTAIN, "paint")
            || style.has(Property.CONTAIN, "strict")
            || style.has(Property.CONTAIN, "content")
            || style.sets(Property.CONTENT_VISIBILITY));
  }

  /** The box that an absolute or fixed one is placed in; null for the page or the screen. */
  public @Nullable CssBox containingBlock() {
    boolean fixed = style.is(Property.POSITION, "fixed");
    CssBox above = parent;
    while (above != null
        && (fixed || !above.style.sets(Property.POSITION))
        && !above.isTransformed()
        && !above.containsPaint()
        && !above.style.has(Property.CONTAIN, "layout")
        && !(above.style.sets(Property.FILTER) && above.parent != null)) {
      above = above.parent;
    }
    return above;
  }

  /** The border box in its own coordinates; for an inline box, the bounds of its pieces. */
  public Rectangle2D bounds() {
    return Stream.concat(pieces.stream(), Stream.ofNullable(blocks))
        .reduce(Rectangle2D::createUnion)
        .orElseGet(() -> new Rectangle2D.Double(0, 0, width, height));
  }

  /** Moves what the box holds down, to align it in room that it does not fill. */
  void lower(double by) {
    if (by != 0) {
      children.forEach(child -> move(child, area -> new Point2D.Double(0, by)));
    }
  }

  /** Moves each line of some content, and each box in it, as far as {@code shift} says. */
  static void move(Content content, Function<Rectangle2D, Point2D> shift) {
    Consumer<Rectangle2D> moving =
        area -> {
          Point2D by = shift.apply(area);
          area.setRect(
              area.getX() + by.getX(), area.getY() + by.getY(), area.getWidth(), area.getHeight());
        };
    if (content instanceof TextRun run) {
      run.fragments.forEach(fragment -> moving.accept(fragment.area()));
    } else if (content instanceof CssBox box && box.isInline()) {
      box.pieces.forEach(moving);
      Optional.ofNullable(box.blocks).ifPresent(moving);
      box.children.forEach(child -> move(child, shift));
    } else if (content instanceof CssBox box) {
      Point2D by = shift.apply(new Rectangle2D.Double(box.x, box.y, box.width, box.height));
      box.x += by.getX();
      box.y += by.getY();
    }
  }

  void hold(Rectangle2D block) {
    blocks = blocks == null ? block : blocks.createUnion(block);
  }

  /** The child boxes that take up room. */
  public List<CssBox> items() {
    List<CssBox> items = new ArrayList<>();
    for (Content child : children) {
      if (child instanceof CssBox box && box.display == Display.CONTENTS) {
        items.addAll(box.items());
      } else if (child instanceof CssBox box && !box.isOutOfFlow()) {
        items.add(box);
      }
    }
    return items;
  }

  public void add(Content child) {
    if (child instanceof TextRun run && arrangement().holdsOnlyBoxes()) {
      if (!run.text.isBlank()) {
        var wrapper = new CssBox(null, this, style.anonymousChild(), Display.BLOCK);
        wrapper.children.add(run);
        children.add(wrapper);
      }
    } else {
      children.add(child);
    }
  }
}
