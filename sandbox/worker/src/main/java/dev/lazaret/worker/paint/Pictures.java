package dev.lazaret.worker.paint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Cascade;
import dev.lazaret.worker.css.DataUrl;
import dev.lazaret.worker.css.Effort;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Syntax;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.Figures;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Turns images, gradients and SVG's references into fills and shapes. Nothing is fetched. */
public final class Pictures {
  /** Enough to tell a dark part of a picture from a light one. */
  private static final int SAMPLED_SIDE = 128;

  /** All the pixels that one page may have decoded; further images count as unknown. */
  private static final long MAX_PIXELS = 40_000_000;

  private static final int SKETCH_SIDE = 12;

  private record Picture(BufferedImage sample, int width, int height) {}

  /** The four longhands of a background or a mask. */
  record Layers(Property image, Property size, Property position, Property repeat) {
    static final Layers BACKGROUND =
        new Layers(
            Property.BACKGROUND_IMAGE,
            Property.BACKGROUND_SIZE,
            Property.BACKGROUND_POSITION,
            Property.BACKGROUND_REPEAT);
    static final Layers MASK =
        new Layers(
            Property.MASK_IMAGE, Property.MASK_SIZE, Property.MASK_POSITION, Property.MASK_REPEAT);
  }

  final boolean onTheWeb;
  private final Map<String, Element> byId;
  private final Effort effort;
  private final Map<String, Optional<Picture>> decoded = new HashMap<>();
  private long pixels;

  /** A page {@code onTheWeb} is seen with its images; a mail or a file is seen without them. */
  public Pictures(Map<String, Element> byId, boolean onTheWeb, Effort effort) {
    this.byId = byId;
    this.onTheWeb = onTheWeb;
    this.effort = effort;
  }

  /** The fills of a background or a mask, from the top one down. */
  List<Fill> layers(Style style, Layers kind, Rectangle2D area) {
    List<Fill> fills = new ArrayList<>();
    List<List<Term>> images = Term.split(style.get(kind.image), ',');
    for (int i = 0; i < images.size(); i++) {
      effort.spend(10 * images.size());
      Term image = images.get(i).get(0);
      if (!image.is("none")
          && !(image.url().isEmpty() && (image.type() == Term.Type.URL || image.calls("url")))) {
        fills.add(
            tiled(
                image,
                style,
                item(style, kind.size, i),
                item(style, kind.position, i),
                item(style, kind.repeat, i),
                area));
      }
    }
    return fills;
  }

  static List<Term> item(Style style, Property property, int index) {
    List<List<Term>> items = Term.split(style.get(property), ',');
    return items.get(index % items.size());
  }

  private Fill tiled(
      Term image,
      Style style,
      List<Term> size,
      List<Term> position,
      List<Term> repeat,
      Rectangle2D area) {
    Picture picture = picture(image.url()).orElse(null);
    boolean gradient = image.name().endsWith("gradient");
    boolean across = !repeat.get(0).is("no-repeat") && !repeat.get(0).is("repeat-y");
    boolean down = !repeat.get(repeat.size() - 1).is("no-repeat") && !repeat.get(0).is("repeat-x");
    double statedWidth = style.length(size.get(0), area.getWidth());
    double statedHeight =
        size.size() > 1 ? style.length(size.get(1), area.getHeight()) : Double.NaN;
    boolean natural = picture != null && !size.get(0).is("cover") && !size.get(0).is("contain");
    double ratio =
        picture != null && natural ? (double) picture.width / picture.height : Double.NaN;
    double width =
        firstKnown(
            statedWidth,
            statedHeight * ratio,
            picture != null && natural ? picture.width : area.getWidth());
    double height = firstKnown(statedHeight, width / ratio, area.getHeight());
    Point2D corner =
        Transforms.point(position, style, area.getWidth() - width, area.getHeight() - height);
    Fill tile =
        gradient
            ? new Gradient(image, style, width, height)
            : picture == null
                ? Fill.UNKNOWN
                : stretched(picture, new Rectangle2D.Double(0, 0, width, height));
    return (x, y) -> {
      double u = x - area.getX() - corner.getX();
      double v = y - area.getY() - corner.getY();
      u -= across ? width * Math.floor(u / width) : 0;
      v -= down ? height * Math.floor(v / height) : 0;
      return u >= 0 && u < width && v >= 0 && v < height ? tile.at(u, v) : Colour.TRANSPARENT;
    };
  }

  private static double firstKnown(double first, double second, double third) {
    return !Double.isNaN(first) ? first : !Double.isNaN(second) ? second : third;
  }

  /** An image that fills an area. It is decoded only if text comes to lie on it or under it. */
  Fill image(String address, Rectangle2D area) {
    return (x, y) ->
        picture(address).map(picture -> stretched(picture, area)).orElse(Fill.UNKNOWN).at(x, y);
  }

  private static Fill stretched(Picture picture, Rectangle2D area) {
    BufferedImage sample = picture.sample;
    return (x, y) -> {
      int column = (int) ((x - area.getX()) / area.getWidth() * sample.getWidth());
      int row = (int) ((y - area.getY()) / area.getHeight() * sample.getHeight());
      int argb =
          sample.getRGB(
              Math.max(0, Math.min(sample.getWidth() - 1, column)),
              Math.max(0, Math.min(sample.getHeight() - 1, row)));
      return Colour.ofRgb(argb).withAlpha((argb >>> 24) / 255.0);
    };
  }

  private Optional<Picture> picture(String address) {
    return DataUrl.is(address)
        ? decoded.computeIfAbsent(address, key -> DataUrl.parse(key).flatMap(this::decode))
        : Optional.empty();
  }

  /** Paints the plainly filled shapes of a drawing; one with anything else stays unknown. */
  private Optional<Picture> sketch(DataUrl data) {
    Element svg = org.jsoup.Jsoup.parse(new String(data.bytes(), UTF_8)).selectFirst("svg");
    if (svg == null) {
      return Optional.empty();
    }
    Style style = Cascade.alone(svg, null, effort);
    double[] view = Figures.numbers(svg.attr("viewBox"));
    double width =
        firstKnown(
            style.length(Property.WIDTH, Double.NaN),
            view.length == 4 ? view[2] : Double.NaN,
            SAMPLED_SIDE);
    double height =
        firstKnown(
            style.length(Property.HEIGHT, Double.NaN),
            view.length == 4 ? view[3] : Double.NaN,
            SAMPLED_SIDE);
    var port =
        view.length == 4
            ? new Rectangle2D.Double(view[0], view[1], view[2], view[3])
            : new Rectangle2D.Double(0, 0, width, height);
    Fill shapes = shapes(svg, style, new AffineTransform(), port);
    var sample = new BufferedImage(SKETCH_SIDE, SKETCH_SIDE, BufferedImage.TYPE_INT_ARGB);
    for (int row = 0; row < SKETCH_SIDE; row++) {
      for (int column = 0; column < SKETCH_SIDE; column++) {
        Colour colour =
            shapes.at(
                port.x + (column + 0.5) * port.width / SKETCH_SIDE,
                port.y + (row + 0.5) * port.height / SKETCH_SIDE);
        if (colour == null) {
          return Optional.empty();
        }
        sample
            .getRaster()
            .setPixel(
                column,
                row,
                new double[] {
                  255 * colour.red(),
                  255 * colour.green(),
                  255 * colour.blue(),
                  255 * colour.alpha()
                });
      }
    }
    return Optional.of(new Picture(sample, (int) Math.max(1, width), (int) Math.max(1, height)));
  }

  private Optional<Picture> decode(DataUrl data) {
    if (data.type().startsWith("image/svg")) {
      return sketch(data);
    }
    try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(data.bytes()))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        return Optional.empty();
      }
      ImageReader reader = readers.next();
      reader.setInput(in);
      int width = reader.getWidth(0);
      int height = reader.getHeight(0);
      pixels += (long) width * height;
      // Browsers show none of the other formats that we have decoders for.
      if (pixels > MAX_PIXELS || !reader.getFormatName().matches("(?i)png|gif|jpeg|bmp")) {
        return Optional.empty();
      }
      ImageReadParam sampling = reader.getDefaultReadParam();
      sampling.setSourceSubsampling(1 + width / SAMPLED_SIDE, 1 + height / SAMPLED_SIDE, 0, 0);
      return Optional.of(new Picture(reader.read(0, sampling), width, height));
    } catch (IOException | RuntimeException damaged) {
      ReaderFaults.rethrowIfOurs(damaged);
      return Optional.empty();
    }
  }

  /** The element that a value such as {@code url(#shade)} names. */
  @Nullable Element referenced(Term value) {
    return value.url().startsWith("#") ? byId.get(value.url().substring(1)) : null;
  }

  /** What SVG's {@code fill} or {@code stroke} paints on a shape with these bounds. */
  Fill paint(Style style, Property property, Rectangle2D bounds) {
    List<Term> value = style.get(property);
    Element server = referenced(value.get(0));
    if (server == null) {
      return new Fill.Flat(
          Objects.requireNonNullElse(
              style.colour(value.get(value.size() - 1)), Colour.TRANSPARENT));
    }
    Element holder = server.childrenSize() > 0 ? server : linked(server);
    if (!server.normalName().endsWith("gradient")) {
      return server.nameIs("pattern") && holder != null
          ? Fill.UNKNOWN
          : new Fill.Flat(Colour.TRANSPARENT);
    }
    List<Gradient.Stop> stops = new ArrayList<>();
    for (Element stop : holder == null ? List.<Element>of() : holder.children()) {
      effort.spend(100);
      Style own = Cascade.alone(stop, style, effort);
      Colour colour = own.colour(Property.STOP_COLOR);
      double offset =
          Syntax.parse(stop.attr("offset").strip()).stream()
              .mapToDouble(Calc::number)
              .findFirst()
              .orElse(0);
      stops.add(
          new Gradient.Stop(
              offset, colour.withAlpha(colour.alpha() * own.fraction(Property.STOP_OPACITY))));
    }
    Gradient.spread(stops);
    boolean downwards =
        server.hasAttr("y2")
            && server
                .attr("x1")
                .replace("%", "")
                .matches(
                    server.attr("x2").matches("0%?")
                        ? "0?"
                        : Pattern.quote(server.attr("x2").replace("%", "")));
    return (x, y) -> {
      double u = (x - bounds.getX()) / bounds.getWidth();
      double v = (y - bounds.getY()) / bounds.getHeight();
      return Gradient.along(
          stops,
          server.nameIs("radialgradient") ? 2 * Math.hypot(u - 0.5, v - 0.5) : downwards ? v : u);
    };
  }

  /**
   * How much an SVG {@code clipPath} or {@code mask} lets through, as the alpha of a fill. It is
   * unknown if anything but plain shapes draws it.
   */
  Fill stencil(Element stencil, Rectangle2D bounds, Rectangle2D port) {
    AffineTransform space = Figures.transform(stencil.attr("transform"));
    if ((stencil.attr("clipPathUnits") + stencil.attr("maskContentUnits"))
        .equals("objectBoundingBox")) {
      space.concatenate(
          new AffineTransform(
              bounds.getWidth(), 0, 0, bounds.getHeight(), bounds.getX(), bounds.getY()));
    }
    Fill shapes = shapes(stencil, Cascade.alone(stencil, null, effort), space, port);
    return (x, y) -> {
      Colour seen = shapes.at(x, y);
      return seen == null
          ? null
          : Colour.BLACK.withAlpha(
              stencil.nameIs("mask") ? Effects.grey(seen) * seen.alpha() : seen.alpha());
    };
  }

  /** What the shapes in an element that has no box paint together. */
  private Fill shapes(Element holder, Style style, AffineTransform space, Rectangle2D port) {
    List<Fill> parts = new ArrayList<>();
    for (Element child : holder.children()) {
      effort.spend(100 + child.attr("d").length());
      Style own = Cascade.alone(child, style, effort);
      if (child.normalName().matches("defs|title|desc|metadata|.*gradient")
          || own.is(Property.DISPLAY, "none")
          || own.sets(Property.VISIBILITY)) {
        continue;
      }
      var placing = new AffineTransform(space);
      placing.concatenate(Figures.transform(child.attr("transform")));
      Element drawn = child.nameIs("use") ? linked(child) : child;
      Shape outline =
          drawn == null || drawn.nameIs("image") ? null : Figures.outline(drawn, own, port);
      boolean clips = holder.nameIs("clippath");
      if (child.nameIs("g")) {
        parts.add(Inks.faded(shapes(child, own, placing, port), own.fraction(Property.OPACITY)));
      } else if (outline == null || (!clips && !own.first(Property.FILL).url().isEmpty())) {
        return Fill.UNKNOWN;
      } else {
        Shape placed = placing.createTransformedShape(outline);
        Colour colour =
            clips
                ? Colour.BLACK
                : Effects.faded(
                    own.colour(Property.FILL),
                    own.fraction(Property.OPACITY) * own.fraction(Property.FILL_OPACITY));
        int cost = 10 + child.attr("d").length() / 8;
        parts.add(
            (x, y) -> {
              effort.spend(cost);
              return placed.contains(x, y) ? colour : Colour.TRANSPARENT;
            });
      }
    }
    Collections.reverse(parts);
    return Fill.stacked(parts);
  }

  private @Nullable Element linked(Element element) {
    return byId.get((element.attr("href") + element.attr("xlink:href")).replace("#", ""));
  }
}
