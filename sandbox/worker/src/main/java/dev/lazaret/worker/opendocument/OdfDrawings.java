package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Omitted;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.OfficeShape.Body;
import dev.lazaret.worker.office.OfficeShape.Outline;
import dev.lazaret.worker.office.ParagraphRole;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.xml.Xml;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Frames, shapes and groups, which texts, sheets and slides share. */
public final class OdfDrawings {
  private static final String GRAPHIC = "graphic";
  private static final Set<String> AREAS =
      Set.of(
          "draw:rect",
          "draw:ellipse",
          "draw:circle",
          "draw:custom-shape",
          "draw:polygon",
          "draw:regular-polygon",
          "draw:path",
          "draw:caption");
  private static final Set<String> LINES =
      Set.of("draw:line", "draw:connector", "draw:polyline", "draw:measure");
  private static final Pattern STEP = Pattern.compile("(\\w++)\\s*+\\(([^()]*+)\\)");

  private final OdfStory story;
  private final OdfStyles styles;

  public OdfDrawings(OdfStory story) {
    this.story = story;
    this.styles = story.styles;
  }

  /** Returns the shapes among the elements, lowest first. */
  public List<OfficeShape> read(List<Xml> elements) {
    var shapes = new ArrayList<OfficeShape>();
    for (Xml element :
        elements.stream()
            .sorted(
                Comparator.comparingInt(each -> each.integer("draw:z-index", Integer.MAX_VALUE)))
            .toList()) {
      List<OfficeShape> found = List.of();
      if (element.is("draw:g") || element.is("draw:a")) {
        found = read(element.children());
      } else if (element.is("draw:frame")
          || AREAS.contains(element.name())
          || LINES.contains(element.name())) {
        found = List.of(shape(element));
      }
      for (OfficeShape shape : found) {
        OfficeShape adjusted = story.host.adjust(element, shape.hiddenBy(hiding(element)));
        if (adjusted != null) {
          shapes.add(adjusted);
        }
      }
    }
    return shapes;
  }

  OdfStyle style(Xml shape) {
    return styles.of(shape, "presentation", "presentation").over(styles.of(shape, "draw", GRAPHIC));
  }

  private @Nullable HiddenReason hiding(Xml shape) {
    if (shape.has("draw:layer") && styles.hidesLayer(shape.get("draw:layer"))) {
      return new HiddenReason(RemovalRule.HIDDEN_LAYER, shape.get("draw:layer"));
    }
    boolean hidden =
        Stream.of("draw:display", "drawooo:display")
            .anyMatch(name -> shape.get(name).matches("none|printer"));
    return HiddenReason.when(hidden, RemovalRule.HIDDEN_SHAPE, shape.get("draw:name"));
  }

  static List<OfficeContent> altText(Xml element, String prefix) {
    String text =
        (element.child(prefix + ":title").text() + "\n" + element.child(prefix + ":desc").text())
            .strip();
    return text.isEmpty() ? List.of() : List.of(new OfficeContent.Aside(Extra.ALT_TEXT, text));
  }

  private OfficeShape shape(Xml element) {
    OdfStyle style = style(element);
    AffineTransform transform = transform(element.get("draw:transform"));
    Rectangle2D bounds = transform.createTransformedShape(bounds(element)).getBounds2D();
    Box box = Units.box(bounds.getX(), bounds.getY(), bounds.getWidth(), bounds.getHeight());
    boolean upright = Math.abs(transform.getShearX()) + Math.abs(transform.getShearY()) < 0.01;
    // A frame lists alternatives, and shows the first.
    Xml inside =
        element.is("draw:frame")
            ? element.children().stream()
                .filter(child -> child.name().matches("draw:.*|(table|loext):table"))
                .findFirst()
                .orElse(Xml.NONE)
            : element;
    OfficeFill fill =
        LINES.contains(element.name()) ? OfficeFill.NONE : fill(element, inside, style);
    // In a text, frames and the shapes that descend from a frame's style hold the document's own
    // paragraphs.
    boolean written = story.context.shaded() && style.chain().size() > 1;
    written |=
        story.context.shaded()
            && inside.is("draw:text-box")
            && !element.has("draw:text-style-name");
    var content = new ArrayList<>(content(element, inside, style, written));
    content.addAll(altText(element, "svg"));
    if (element.is("draw:frame")) {
      element.children("draw:text-box").stream()
          .filter(other -> !other.equals(inside))
          .forEach(
              other ->
                  content.add(
                      new Omitted(
                          RemovalRule.FALLBACK,
                          OdfStory.words(other),
                          "a frame's second content")));
    }
    boolean contents = inside.has("draw:chain-next-name");
    boolean fixed =
        element.has("svg:height")
            && !inside.has("fo:min-height")
            && !style.get(GRAPHIC, "draw:auto-grow-height").equals("true");
    boolean clips =
        inside.is("draw:object")
            || (fixed
                && !contents
                && (written || style.get(GRAPHIC, "style:overflow-behavior").equals("clip")));
    boolean fits =
        style.get(GRAPHIC, "style:shrink-to-fit").equals("true")
            || style.get(GRAPHIC, "draw:fit-to-size").matches("true|all|shrink-to-fit");
    boolean lined =
        upright
            && !contents
            && !fits
            && box.width() > 0
            && !LINES.contains(element.name())
            && (inside.is("draw:text-box") || inside.equals(element));
    double anchor =
        Map.of("middle", 0.5, "bottom", 1.0)
            .getOrDefault(style.get(GRAPHIC, "draw:textarea-vertical-align"), 0.0);
    boolean wraps = !style.get(GRAPHIC, "fo:wrap-option").equals("no-wrap");
    var body =
        new Body(
            fits ? Body.shrunk(content, box) : content, lined ? box : null, anchor, wraps, clips);
    return new OfficeShape(box, upright ? outline(element).solid(box) : null, fill, body, null);
  }

  private List<OfficeContent> content(Xml element, Xml inside, OdfStyle style, boolean written) {
    OdfStory text = story.inner(written ? story.context : context(element, style));
    return switch (inside.name()) {
      case "table:table", "loext:table" -> List.of(new TextTable(text, inside).read());
      case "draw:object" -> EmbeddedObjects.read(styles.document, inside);
      case "draw:object-ole", "draw:applet" ->
          List.of(new Omitted(RemovalRule.EMBEDDED_OBJECT, "", inside.name()));
      case "draw:plugin" ->
          OpenDocument.pointsOutside(inside)
              ? List.of(new Omitted(RemovalRule.EXTERNAL_REFERENCE, "", inside.get("xlink:href")))
              : List.of();
      case "draw:floating-frame" ->
          List.of(new Omitted(RemovalRule.FRAME, "", inside.get("xlink:href")));
      default -> {
        List<OfficeContent> contents =
            inside.children().stream()
                    .anyMatch(child -> child.name().matches("(text|table|loext):.*|draw:frame"))
                ? text.read(inside)
                : List.of();
        // The letters of Fontwork are the shape, and take its fill.
        yield isFontwork(element)
            ? List.of(
                OfficeContent.paragraph(
                    OdfStory.words(inside), TextAppearance.PLAIN.withPaint(letters(style))))
            : contents;
      }
    };
  }

  private static boolean isFontwork(Xml element) {
    return element.child("draw:enhanced-geometry").flag("draw:text-path", false);
  }

  private OfficeFill letters(OdfStyle style) {
    OfficeFill fill =
        Objects.requireNonNullElse(styles.fill(style, GRAPHIC), OdfStyles.solid(style, GRAPHIC));
    Colour line =
        Objects.requireNonNullElse(
            Units.colour(style.get(GRAPHIC, "svg:stroke-color")), Colour.BLACK);
    return style.get(GRAPHIC, "draw:stroke").equals("none") ? fill : fill.or(OfficeFill.of(line));
  }

  private OdfStory.Context context(Xml element, OdfStyle style) {
    OdfStyle defaults = styles.defaults(GRAPHIC);
    // A slide's outline has one style for each level, named after the first.
    String outline =
        style.chain().stream()
            .map(each -> each.get("style:name"))
            .filter(name -> name.endsWith("-outline1"))
            .findFirst()
            .orElse("");
    IntFunction<OdfStyle> inherited =
        depth ->
            (depth == 0 || outline.isEmpty()
                    ? style
                    : styles
                        .named(
                            "presentation", outline.replaceFirst("1$", String.valueOf(depth + 1)))
                        .over(style))
                .over(defaults);
    return new OdfStory.Context(
        inherited,
        false,
        element.get("presentation:class").equals("title")
            ? ParagraphRole.heading(2)
            : ParagraphRole.BODY);
  }

  private OfficeFill fill(Xml element, Xml inside, OdfStyle style) {
    if (element.is("draw:frame")) {
      OfficeFill picture =
          inside.is("draw:image")
              ? styles
                  .document
                  .picture(inside)
                  .faded(Units.share(style.get(GRAPHIC, "draw:image-opacity"), 100, 1))
              : OfficeFill.NONE;
      return picture.over(styles.background(style, GRAPHIC));
    }
    OdfStyle whole = style.over(styles.defaults(GRAPHIC));
    return isFontwork(element)
        ? OfficeFill.NONE
        : Objects.requireNonNullElseGet(
            styles.fill(whole, GRAPHIC),
            () ->
                OdfStyles.solid(whole, GRAPHIC)
                    .faded(Units.share(whole.get(GRAPHIC, "draw:opacity"), 100, 1)));
  }

  private static Outline outline(Xml element) {
    String type =
        element.is("draw:custom-shape")
            ? element.child("draw:enhanced-geometry").get("draw:type")
            : element.localName();
    return switch (type) {
      case "frame",
          "rect",
          "rectangle",
          "round-rectangle",
          "ooxml-rect",
          "ooxml-roundRect",
          "flowchart-process",
          "mso-spt202" ->
          Outline.RECTANGLE;
      case "ellipse", "circle", "ooxml-ellipse" -> Outline.ELLIPSE;
      default -> Outline.OTHER;
    };
  }

  private static Rectangle2D bounds(Xml element) {
    ToDoubleFunction<String> length = name -> Units.length(element.get("svg:" + name), 1, 0);
    var bounds = new Rectangle2D.Double();
    if (element.has("svg:x2")) {
      bounds.setFrameFromDiagonal(
          length.applyAsDouble("x1"),
          length.applyAsDouble("y1"),
          length.applyAsDouble("x2"),
          length.applyAsDouble("y2"));
    } else {
      Xml text = element.child("draw:text-box");
      bounds.setRect(
          length.applyAsDouble("x"),
          length.applyAsDouble("y"),
          Math.max(length.applyAsDouble("width"), Units.length(text.get("fo:min-width"), 1, 0)),
          Math.max(length.applyAsDouble("height"), Units.length(text.get("fo:min-height"), 1, 0)));
    }
    return bounds;
  }

  /**
   * Unlike SVG's, these steps apply from left to right, and angles are radians against the clock.
   */
  private static AffineTransform transform(String steps) {
    var transform = new AffineTransform();
    for (MatchResult step : STEP.matcher(steps).results().toList()) {
      double[] values =
          Arrays.stream(step.group(2).strip().split("[\\s,]+"))
              .mapToDouble(value -> Units.length(value, 1, 0))
              .toArray();
      double[] at = Arrays.copyOf(values, 6);
      transform.preConcatenate(
          switch (step.group(1)) {
            case "translate" -> AffineTransform.getTranslateInstance(at[0], at[1]);
            case "rotate" -> AffineTransform.getRotateInstance(-at[0]);
            case "scale" ->
                AffineTransform.getScaleInstance(at[0], values.length > 1 ? at[1] : at[0]);
            case "skewX" -> AffineTransform.getShearInstance(-Math.tan(at[0]), 0);
            case "matrix" -> new AffineTransform(at);
            default -> new AffineTransform();
          });
    }
    return transform;
  }
}
