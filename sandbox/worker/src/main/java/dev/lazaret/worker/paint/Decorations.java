package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import dev.lazaret.worker.layout.Edges;
import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The patches that one box paints, from the lowest up. */
final class Decorations {
  /** A thinner line can neither hide text nor carry it. */
  private static final double MIN_LINE = 4;

  private static final double ENDLESS = 1e9;

  private final CssBox box;
  private final Style style;
  private final Surround surround;
  private final Pictures pictures;
  private final List<Mark.Patch> patches = new ArrayList<>();

  Decorations(CssBox box, Surround surround, Pictures pictures) {
    this.box = box;
    this.surround = surround;
    this.pictures = pictures;
    style = box.style;
  }

  static boolean hasBackground(Style style) {
    return style.sets(Property.BACKGROUND_IMAGE)
        || style.colour(Property.BACKGROUND_COLOR).alpha() > 0;
  }

  /** The background of the root or the body, which covers the whole canvas. */
  List<Mark.Patch> canvas() {
    var all = new Rectangle2D.Double(-ENDLESS, -ENDLESS, 2 * ENDLESS, 2 * ENDLESS);
    background(
        all,
        new Rectangle2D.Double(
            0, 0, Calc.SCREEN_WIDTH, Math.max(Calc.SCREEN_HEIGHT, box.height + 2 * box.y)));
    return patches;
  }

  List<Mark.Patch> all(boolean withBackground) {
    if (style.sets(Property.VISIBILITY)) {
      return patches;
    } else if (box.display == Display.GRAPHIC) {
      Optional.ofNullable(box.outline).ifPresent(this::graphic);
      return patches;
    }
    for (Rectangle2D area : box.isInline() ? box.pieces : List.of(withoutCaptions())) {
      add(area, new Fill.Flat(box.columnColour));
      if (style.sets(Property.BACKDROP_FILTER)) {
        patches.add(
            new Mark.Patch(
                box, surround, area, new Fill.Flat(Colour.TRANSPARENT), Mark.Patch.Kind.BACKDROP));
      }
      shadows(area, false);
      if (withBackground && hasBackground(style)) {
        background(area, area);
      }
      shadows(box.border.inside(area), true);
      borders(area);
      borderImage(area);
      if (box.display == Display.REPLACED) {
        replaced(box.border.plus(box.padding).inside(area));
      }
    }
    return patches;
  }

  /** A table's background starts under its caption. */
  private Rectangle2D withoutCaptions() {
    Rectangle2D area = box.bounds();
    if (box.display == Display.TABLE) {
      double top =
          box.items().stream()
              .takeWhile(item -> item.style.is(Property.DISPLAY, "table-caption"))
              .mapToDouble(item -> item.y + item.height)
              .max()
              .orElse(0);
      area.setRect(0, top, area.getWidth(), area.getHeight() - top);
    }
    return area;
  }

  /** With {@code fill}, a border's image also lies behind the content. */
  private void borderImage(Rectangle2D area) {
    if (style.has(Property.BORDER_IMAGE, "fill")) {
      for (Term image : style.get(Property.BORDER_IMAGE)) {
        if (image.name().endsWith("gradient")) {
          Fill tile = new Gradient(image, style, area.getWidth(), area.getHeight());
          add(area, (x, y) -> tile.at(x - area.getX(), y - area.getY()));
        } else if (!image.url().isEmpty()) {
          add(area, pictures.image(image.url(), area));
        }
      }
    }
  }

  /** An outline is painted last, over the box's own content. */
  List<Mark.Patch> outline() {
    double width = Edges.lineWidth(style, Property.OUTLINE_STYLE, Property.OUTLINE_WIDTH);
    if (width >= MIN_LINE && !style.sets(Property.VISIBILITY)) {
      double offset =
          Math.max(
              style.length(Property.OUTLINE_OFFSET, 0),
              -Math.min(box.bounds().getWidth(), box.bounds().getHeight()) / 2);
      Rectangle2D inner = Outlines.grown(box.bounds(), offset, 0, 0);
      add(
          Outlines.ring(Outlines.grown(inner, width, 0, 0), inner),
          new Fill.Flat(style.colour(Property.OUTLINE_COLOR)));
    }
    return patches;
  }

  private void replaced(Rectangle2D content) {
    // A lazily loaded picture has a blank one in its place.
    boolean lazy =
        Stream.of("srcset", "data-src", "data-srcset")
            .anyMatch(name -> !box.attribute(name).isEmpty());
    if (box.tag().equals("img") && !lazy && !box.attribute("src").isEmpty()) {
      add(content, pictures.image(box.attribute("src"), content));
    } else if (lazy
        || !box.tag().equals("img") && (pictures.onTheWeb || !box.tag().equals("canvas"))) {
      add(content, Fill.UNKNOWN);
    }
  }

  private void add(Shape shape, Fill fill) {
    if (!(fill instanceof Fill.Flat flat) || flat.colour().alpha() > 0) {
      patches.add(new Mark.Patch(box, surround, shape, fill, Mark.Patch.Kind.PLAIN));
    }
  }

  private void background(Rectangle2D area, Rectangle2D origin) {
    List<Fill> fills =
        style.sets(Property.BACKGROUND_IMAGE)
            ? pictures.layers(style, Pictures.Layers.BACKGROUND, origin)
            : new ArrayList<>();
    fills.add(new Fill.Flat(style.colour(Property.BACKGROUND_COLOR)));
    for (int i = fills.size() - 1; i >= 0; i--) {
      Term clip =
          Pictures.item(style, Property.BACKGROUND_CLIP, Math.min(i, Math.max(0, fills.size() - 2)))
              .get(0);
      if (clip.is("text")) {
        patches.add(new Mark.Patch(box, surround, area, fills.get(i), Mark.Patch.Kind.IN_LETTERS));
      } else {
        add(
            clip.is("border-box")
                ? area
                : (clip.is("content-box") ? box.border.plus(box.padding) : box.border).inside(area),
            fills.get(i));
      }
    }
  }

  private void shadows(Rectangle2D area, boolean inset) {
    if (!style.sets(Property.BOX_SHADOW)) {
      return;
    }
    List<Shadow> shadows = new ArrayList<>(Shadow.list(style, Property.BOX_SHADOW));
    Collections.reverse(shadows);
    for (Shadow shadow : shadows) {
      // Only the part that its blur leaves solid counts.
      double solid = shadow.spread() - shadow.blur() / 2;
      if (shadow.inset() == inset
          && solid + Math.max(Math.abs(shadow.x()), Math.abs(shadow.y())) >= MIN_LINE) {
        Rectangle2D cast = Outlines.grown(area, inset ? -solid : solid, shadow.x(), shadow.y());
        add(
            inset ? Outlines.ring(area, cast) : Outlines.ring(cast, area),
            new Fill.Flat(shadow.colour()));
      }
    }
  }

  private void borders(Rectangle2D area) {
    Edges border = box.border;
    double[] widths = {border.top(), border.right(), border.bottom(), border.left()};
    for (int side = 0; side < widths.length; side++) {
      if (widths[side] >= MIN_LINE) {
        boolean level = side % 2 == 0;
        add(
            new Rectangle2D.Double(
                side == 1 ? area.getMaxX() - widths[side] : area.getX(),
                side == 2 ? area.getMaxY() - widths[side] : area.getY(),
                level ? area.getWidth() : widths[side],
                level ? widths[side] : area.getHeight()),
            new Fill.Flat(style.colour(Property.BORDER_TOP_COLOR.side(side))));
      }
    }
  }

  private void graphic(Shape outline) {
    Rectangle2D bounds = outline.getBounds2D();
    if (box.tag().equals("image")) {
      add(outline, pictures.image(box.attribute("href") + box.attribute("xlink:href"), bounds));
      return;
    }
    add(outline, Inks.svg(style, Property.FILL, Property.FILL_OPACITY, bounds, pictures));
    double width = Inks.strokeWidth(style);
    // Stroking takes time by a path's size, so it is left to shapes of a sane one.
    if (style.sets(Property.STROKE)
        && width >= MIN_LINE
        && width + bounds.getWidth() + bounds.getHeight() < 1e6) {
      var pen = new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER);
      add(
          pen.createStrokedShape(outline),
          Inks.svg(style, Property.STROKE, Property.STROKE_OPACITY, bounds, pictures));
    }
  }
}
