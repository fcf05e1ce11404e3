package dev.lazaret.worker.paint;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Effort;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.Content;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import dev.lazaret.worker.layout.TextRun;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Everything that a page paints, in the order that CSS prescribes. */
final class Scene {
  private static final double ENDLESS = 1e9;

  /** Nobody reads by scrolling a window that is narrower or lower than this. */
  private static final double MIN_PORT = 12;

  /** A box that is painted as one: its own patches, then its descendants' by kind. */
  private static final class Layer {
    final double z;
    final List<Mark> own = new ArrayList<>(0);
    final List<Mark> blocks = new ArrayList<>(0);
    final List<Layer> floats = new ArrayList<>(0);
    final List<Layer> inlines = new ArrayList<>(0);
    final List<Layer> positioned = new ArrayList<>(0);
    final List<Mark> outlines = new ArrayList<>(0);

    Layer(double z) {
      this.z = z;
    }
  }

  final List<Mark.Text> texts = new ArrayList<>();
  final List<Plane> planes = new ArrayList<>();
  final PatchIndex patches;
  final Colour canvas;

  boolean hasFixedPatches;

  final Pictures pictures;
  private final CssBox backdrop;
  private final Surround screen;
  private final Surround page;

  /** What each box on the path from the root gives to its content. */
  private final Map<CssBox, Surround> within = new IdentityHashMap<>();

  /** Stacking contexts need groups only on a page that blends. */
  private final boolean blends;

  private int order;

  Scene(CssBox root, Pictures pictures, Effort effort) {
    this.pictures = pictures;
    patches = new PatchIndex(effort);
    canvas = root.style.canvas();
    blends = blends(root);
    CssBox body =
        root.items().stream().filter(item -> item.tag().equals("body")).findFirst().orElse(root);
    backdrop =
        Decorations.hasBackground(root.style) || body.style.sets(Property.BACKGROUND_CLIP)
            ? root
            : body;
    Style window = body.lendsToPage() ? body.style : root.style;
    var port = new Rectangle2D.Double(0, 0, Calc.SCREEN_WIDTH, Calc.SCREEN_HEIGHT);
    screen =
        new Surround(new AffineTransform(), null, null, null).cut(port, RemovalRule.OFF_PAGE, "");
    page =
        scrolled(
            screen,
            port,
            !cuts(window, Property.OVERFLOW_X),
            !cuts(window, Property.OVERFLOW_Y),
            body.style);
    var top = new Layer(0);
    Surround whole = grouped(root, page, false);
    top.own.addAll(new Decorations(backdrop, whole, pictures).canvas());
    paint(root, whole.through(Transforms.of(root)), top, top, top.own);
    number(top);
  }

  /** A shape under a transform; a rectangle stays one if it can, since those are quick to test. */
  static Shape moved(Shape shape, AffineTransform matrix) {
    if (shape instanceof Rectangle2D area && matrix.getShearX() == 0 && matrix.getShearY() == 0) {
      double width = Math.max(0, area.getWidth()) * matrix.getScaleX();
      double height = Math.max(0, area.getHeight()) * matrix.getScaleY();
      return new Rectangle2D.Double(
          area.getX() * matrix.getScaleX() + matrix.getTranslateX() + Math.min(0, width),
          area.getY() * matrix.getScaleY() + matrix.getTranslateY() + Math.min(0, height),
          Math.abs(width),
          Math.abs(height));
    }
    return matrix.createTransformedShape(shape);
  }

  private static boolean blends(CssBox box) {
    return box.style.sets(Property.MIX_BLEND_MODE)
        || box.children.stream().anyMatch(child -> child instanceof CssBox inner && blends(inner));
  }

  /** A box that is pushed just past the side of the screen is put away, scroll bar or not. */
  private Surround offCanvas(CssBox box, Surround surround, Surround outer) {
    boolean pushed =
        box.isOutOfFlow()
            || box.isTransformed()
            || box.style.is(Property.POSITION, "relative")
            || box.style.sets(Property.MARGIN_LEFT);
    if (!pushed
        || box.parent == null
        || box.isInline()
        || box.display == Display.GRAPHIC
        || (box.isItem() && !box.isOutOfFlow())
        || surround.plane() != page.plane()) {
      return surround;
    }
    boolean beyond =
        moved(box.bounds(), surround.matrix()).getBounds2D().getX() >= Calc.SCREEN_WIDTH - MIN_PORT
            && !box.parent.isInline()
            && moved(box.parent.bounds(), outer.matrix()).getBounds2D().getMaxX()
                <= Calc.SCREEN_WIDTH;
    var strip =
        new Rectangle2D.Double(-ENDLESS, -ENDLESS, ENDLESS + Calc.SCREEN_WIDTH, 2 * ENDLESS);
    return beyond
        ? new Surround(
            surround.matrix(),
            surround.plane(),
            new Surround.Clip(strip, surround.plane(), surround.clip(), RemovalRule.OFF_PAGE, ""),
            surround.group())
        : surround;
  }

  private static boolean cuts(Style style, Property overflow) {
    return style.is(overflow, "hidden") || style.is(overflow, "clip");
  }

  private Surround scrolled(
      Surround outer, Rectangle2D port, boolean across, boolean down, Style style) {
    var plane =
        new Plane(
            outer.plane(),
            moved(port, outer.matrix()).getBounds2D(),
            across,
            down,
            style.is(Property.DIRECTION, "rtl"));
    planes.add(plane);
    return new Surround(outer.matrix(), plane, outer.clip(), outer.group());
  }

  /** Files a box under the layer that it is painted in; {@code context} takes positioned ones. */
  private void place(CssBox box, Surround outer, Layer layer, Layer context) {
    Surround surround = outer.through(Transforms.of(box));
    if (box.isOutOfFlow()) {
      CssBox holder = box.containingBlock();
      Surround source =
          holder != null
              ? Objects.requireNonNull(within.get(holder))
              : box.style.is(Property.POSITION, "fixed") ? screen : page;
      surround = new Surround(surround.matrix(), source.plane(), source.clip(), surround.group());
    }
    boolean graphic = box.display == Display.GRAPHIC || box.tag().equals("foreignobject");
    boolean positioned = box.style.sets(Property.POSITION) && !graphic;
    boolean indexed = box.style.sets(Property.Z_INDEX) && (positioned || box.isItem());
    boolean isolates =
        indexed
            || box.isTransformed()
            || box.containsPaint()
            || box.style.sets(Property.BACKDROP_FILTER)
            || box.style.has(Property.WILL_CHANGE, "opacity")
            || box.style.is(Property.POSITION, "fixed")
            || box.style.is(Property.POSITION, "sticky");
    surround = grouped(box, offCanvas(box, surround, outer), isolates && blends);
    boolean stacks = !graphic && (isolates || surround.group() != outer.group());
    boolean flows =
        !graphic && !box.isItem() && (box.isInline() || !Display.standsInLine(box.style));
    if (stacks || positioned || box.floats() || !flows || box.display == Display.REPLACED) {
      var own = new Layer(indexed ? box.style.number(Property.Z_INDEX) : 0);
      (stacks || positioned ? context.positioned : box.floats() ? layer.floats : layer.inlines)
          .add(own);
      paint(box, surround, own, stacks ? own : context, own.own);
    } else {
      paint(box, surround, layer, context, box.isInline() ? nextInline(layer) : layer.blocks);
    }
  }

  private static List<Mark> nextInline(Layer layer) {
    var step = new Layer(0);
    layer.inlines.add(step);
    return step.own;
  }

  private void paint(CssBox box, Surround surround, Layer layer, Layer context, List<Mark> under) {
    under.addAll(new Decorations(box, surround, pictures).all(box != backdrop));
    Plane plane = surround.plane();
    if (plane != null && !box.isInline()) {
      Rectangle2D area = moved(box.bounds(), surround.matrix()).getBounds2D();
      plane.extend(area);
      boolean leadsOn =
          box.display == Display.REPLACED
              || box.display == Display.DRAWING
              || box.display == Display.CELL;
      if ((leadsOn || box.holdsOverflow())
          && Math.min(area.getWidth(), area.getHeight()) >= MIN_PORT
          && Math.max(area.getWidth(), area.getHeight())
              < (box.display == Display.DRAWING ? 20_000 : 2000)) {
        plane.show(area);
      }
    }
    Surround clipped = overflowed(box, surround);
    Surround inner = box.view == null ? clipped : clipped.through(box.view);
    within.put(box, inner);
    for (Content child : box.children) {
      if (child instanceof CssBox next) {
        place(next, inner, layer, context);
      } else if (child instanceof TextRun run && !run.text.isBlank()) {
        var text = new Mark.Text(run, box, inner);
        texts.add(text);
        nextInline(layer).add(text);
        if (box.isOutOfFlow() && isBar(run)) {
          Fill ink = new Fill.Flat(run.style.colour(Property.TEXT_FILL_COLOR));
          run.fragments.forEach(
              line ->
                  nextInline(layer)
                      .add(new Mark.Patch(box, inner, barArea(line), ink, Mark.Patch.Kind.PLAIN)));
        }
        for (TextRun.Fragment fragment : run.fragments) {
          Optional.ofNullable(inner.plane())
              .ifPresent(
                  own -> own.extend(moved(fragment.area(), text.surround.matrix()).getBounds2D()));
        }
      }
    }
    within.remove(box);
    if (box.style.sets(Property.OUTLINE_STYLE)) {
      layer.outlines.addAll(new Decorations(box, surround, pictures).outline());
    }
  }

  /** Full blocks in a box that is laid over others paint a bar, as a background would. */
  private static boolean isBar(TextRun run) {
    return run.text.strip().chars().allMatch(letter -> letter == '█')
        && !run.style.sets(Property.VISIBILITY);
  }

  private static Rectangle2D barArea(TextRun.Fragment line) {
    return Outlines.grown(line.area(), line.style().fontSize() / 5, 0, 0);
  }

  private Surround overflowed(CssBox box, Surround surround) {
    boolean applies =
        box.display != Display.GRAPHIC || box.tag().equals("svg") || box.tag().equals("symbol");
    if (!applies || (!box.holdsOverflow() && !box.containsPaint())) {
      return surround;
    }
    Style style = box.style;
    Rectangle2D port = box.border.inside(box.bounds());
    String cause =
        style.cause(Property.OVERFLOW_Y, Property.OVERFLOW_X, Property.CONTAIN)
            + " "
            + style.cause(Property.MAX_HEIGHT, Property.HEIGHT, Property.MAX_WIDTH, Property.WIDTH);
    if (style.is(Property.OVERFLOW_X, "clip") && style.is(Property.OVERFLOW_Y, "clip")) {
      port = Outlines.grown(port, style.length(Property.OVERFLOW_CLIP_MARGIN, 0), 0, 0);
    } else if (!box.containsPaint()
        && style.is(Property.OVERFLOW_X, "clip")
        && !style.sets(Property.OVERFLOW_Y)) {
      port.setRect(port.getX(), -ENDLESS, port.getWidth(), 2 * ENDLESS);
    } else if (!box.containsPaint()
        && style.is(Property.OVERFLOW_Y, "clip")
        && !style.sets(Property.OVERFLOW_X)) {
      port.setRect(-ENDLESS, port.getY(), 2 * ENDLESS, port.getHeight());
    } else if (box.holdsOverflow()
        && box.view == null
        && port.getHeight() >= MIN_PORT
        && port.getWidth() >= 2 * MIN_PORT) {
      boolean across = !cuts(style, Property.OVERFLOW_X);
      boolean down = !cuts(style, Property.OVERFLOW_Y);
      if (across || down) {
        return scrolled(
            surround.cut(port, RemovalRule.CLIPPED, cause.strip()), port, across, down, style);
      }
    }
    return surround.cut(port, RemovalRule.CLIPPED, cause.strip());
  }

  /** Opens a group if the box has an effect that acts on all its descendants. */
  private Surround grouped(CssBox box, Surround surround, boolean isolated) {
    Style style = box.style;
    boolean clipped = style.sets(Property.CLIP) && box.isOutOfFlow();
    if (!clipped
        && !isolated
        && !(style.sets(Property.OPACITY) && style.fraction(Property.OPACITY) < 1)
        && Stream.of(
                Property.FILTER,
                Property.MIX_BLEND_MODE,
                Property.ISOLATION,
                Property.MASK_IMAGE,
                Property.CLIP_PATH)
            .noneMatch(style::sets)) {
      return surround;
    }
    var group = new Surround.Group(style, surround.plane(), surround.group());
    Rectangle2D bounds = box.display == Display.GRAPHIC ? extent(box) : box.bounds();
    for (Term filter : style.get(Property.FILTER)) {
      Optional.ofNullable(pictures.referenced(filter))
          .filter(target -> target.nameIs("filter"))
          .map(SvgFilter::new)
          .ifPresent(group.filters::add);
    }
    List<Fill> masks = new ArrayList<>();
    if (clipped) {
      masks.add(stencil(Outlines.clip(style, bounds)));
    }
    if (!style.first(Property.CLIP_PATH).url().isEmpty()) {
      Optional.ofNullable(referenced(style, Property.CLIP_PATH, bounds)).ifPresent(masks::add);
    } else if (style.sets(Property.CLIP_PATH)) {
      // An inline box is cut by its own lines, not by the blocks inside it.
      masks.add(
          stencil(
              Outlines.clipPath(
                  style,
                  box.isInline() && box.pieces.isEmpty() ? new Rectangle2D.Double() : bounds)));
    }
    if (style.first(Property.MASK_IMAGE).url().startsWith("#")) {
      Fill missing =
          new Fill.Flat(box.display == Display.GRAPHIC ? Colour.BLACK : Colour.TRANSPARENT);
      masks.add(
          Objects.requireNonNullElse(referenced(style, Property.MASK_IMAGE, bounds), missing));
    } else if (style.sets(Property.MASK_IMAGE)) {
      masks.add(stencil(bounds));
      masks.add(imageMask(style, bounds));
    }
    masks.forEach(mask -> group.masks.add(surround.placed(mask)));
    return new Surround(surround.matrix(), surround.plane(), surround.clip(), group);
  }

  private @Nullable Fill referenced(Style style, Property property, Rectangle2D bounds) {
    Element target = pictures.referenced(style.first(property));
    return target != null && target.nameIs(property == Property.CLIP_PATH ? "clippath" : "mask")
        ? pictures.stencil(
            target, bounds, new Rectangle2D.Double(0, 0, Calc.SCREEN_WIDTH, Calc.SCREEN_HEIGHT))
        : null;
  }

  private static Fill stencil(@Nullable Shape shape) {
    return shape == null
        ? Fill.UNKNOWN
        : (x, y) -> shape.contains(x, y) ? Colour.BLACK : Colour.TRANSPARENT;
  }

  private Fill imageMask(Style style, Rectangle2D bounds) {
    Fill layers = Fill.stacked(pictures.layers(style, Pictures.Layers.MASK, bounds));
    return (x, y) -> {
      Colour colour = layers.at(x, y);
      return colour != null && style.is(Property.MASK_MODE, "luminance")
          ? Effects.faded(colour, Effects.grey(colour))
          : colour;
    };
  }

  /** The bounds of what a graphic draws, in its own coordinates. */
  private static Rectangle2D extent(CssBox box) {
    List<Rectangle2D> parts = new ArrayList<>();
    Optional.ofNullable(box.outline).ifPresent(outline -> parts.add(outline.getBounds2D()));
    for (Content child : box.children) {
      if (child instanceof CssBox inner) {
        parts.add(moved(extent(inner), Transforms.of(inner)).getBounds2D());
      } else if (child instanceof TextRun run) {
        run.fragments.forEach(fragment -> parts.add(fragment.area()));
      }
    }
    return parts.stream().reduce(Rectangle2D::createUnion).orElseGet(box::bounds);
  }

  private void number(Layer layer) {
    layer.positioned.sort(Comparator.comparingDouble(inner -> inner.z));
    layer.own.forEach(this::number);
    layer.positioned.stream().filter(inner -> inner.z < 0).forEachOrdered(this::number);
    layer.blocks.forEach(this::number);
    layer.floats.forEach(this::number);
    layer.inlines.forEach(this::number);
    layer.outlines.forEach(this::number);
    layer.positioned.stream().filter(inner -> inner.z >= 0).forEachOrdered(this::number);
  }

  private void number(Mark mark) {
    mark.order = order++;
    if (mark instanceof Mark.Patch patch) {
      patches.add(patch);
      hasFixedPatches |= patch.surround.plane() == null;
    }
  }
}
