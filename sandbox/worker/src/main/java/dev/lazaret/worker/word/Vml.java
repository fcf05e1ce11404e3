package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.ShapeStack;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The shapes of older Word files: text boxes, WordArt and watermarks. */
final class Vml {
  private static final Set<String> SHAPES =
      Set.of("v:shape", "v:rect", "v:roundrect", "v:oval", "v:image", "v:polyline", "v:group");

  private final DocxStory story;
  private final List<OfficeShape> shapes = new ArrayList<>();

  Vml(DocxStory story) {
    this.story = story;
  }

  OfficeContent read(Xml element) {
    PageSetup page = story.document.page;
    Map<String, String> style = style(element);
    boolean fromPage =
        style.getOrDefault("mso-position-vertical-relative", "").matches("page|margin");
    double x = length(style, "margin-left") + length(style, "left");
    double y = length(style, "margin-top") + length(style, "top");
    x += "page".equals(style.get("mso-position-horizontal-relative")) ? 0 : page.left();
    y += "margin".equals(style.get("mso-position-vertical-relative")) ? page.top() : 0;
    double width = Units.length(style.getOrDefault("width", ""), 0.75, page.textArea(0).width());
    double height = Units.length(style.getOrDefault("height", ""), 0.75, page.height());
    String align = style.getOrDefault("mso-position-horizontal", "absolute");
    x =
        align.equals("center")
            ? (page.width() - width) / 2
            : align.equals("right") ? page.width() - page.right() - width : x;
    y =
        "center".equals(style.get("mso-position-vertical")) && fromPage
            ? (page.height() - height) / 2
            : y;
    add(element, Units.box(x, y, width, height), null);
    if (!"absolute".equals(style.get("position"))) {
      return ShapeStack.inline(shapes);
    }
    long order = (long) Units.number(style.getOrDefault("z-index", ""), 0);
    return page.floating(
        shapes,
        fromPage,
        order,
        element.child("w10:wrap").get("type").matches("square|tight|through|topAndBottom"));
  }

  private void add(Xml element, Box box, @Nullable HiddenReason outer) {
    if (!SHAPES.contains(element.name())) {
      return;
    }
    Map<String, String> style = style(element);
    boolean hidden =
        "hidden".equals(style.get("visibility")) || "none".equals(style.get("display"));
    HiddenReason hiding =
        HiddenReason.first(
            outer, HiddenReason.when(hidden, RemovalRule.HIDDEN_SHAPE, element.get("style")));
    if (element.is("v:group")) {
      double[] origin = pair(element.get("coordorigin"), 0);
      double[] size = pair(element.get("coordsize"), 1000);
      for (Xml child : element.children()) {
        ToDoubleFunction<String> unit =
            name -> Units.number(style(child).getOrDefault(name, ""), 0);
        double across = box.width() / Math.max(1, size[0]);
        double down = box.height() / Math.max(1, size[1]);
        add(
            child,
            Units.box(
                box.x() + (unit.applyAsDouble("left") - origin[0]) * across,
                box.y() + (unit.applyAsDouble("top") - origin[1]) * down,
                unit.applyAsDouble("width") * across,
                unit.applyAsDouble("height") * down),
            hiding);
      }
      return;
    }
    OfficeFill fill = fill(element);
    Xml textBox = element.child("v:textbox");
    var content =
        new ArrayList<>(
            new DocxStory(story.document, story.part, null).read(textBox.child("w:txbxContent")));
    String art = element.child("v:textpath").get("string");
    if (!art.isEmpty()) {

      OfficeFill line =
          element.flag("stroked", true)
              ? OfficeFill.of(colour(element.get("strokecolor"), Colour.BLACK))
              : OfficeFill.NONE;
      content.add(OfficeContent.wordArt(art, fill.or(line), box));
      fill = OfficeFill.NONE;
    }
    if (element.has("alt")) {
      content.add(new OfficeContent.Aside(Extra.ALT_TEXT, element.get("alt")));
    }
    Map<String, String> textStyle = style(textBox);
    boolean clips =
        !textStyle.containsKey("mso-fit-shape-to-text")
            && !textStyle.containsKey("mso-next-textbox");
    boolean upright = !style.containsKey("rotation") && !textStyle.containsKey("layout-flow");
    boolean rectangle =
        upright
            && (element.name().endsWith("rect")
                || element.get("type").matches("#_x0000_t(202|75|1)"));
    var body = new OfficeShape.Body(content, upright && art.isEmpty() ? box : null, 0, true, clips);
    shapes.add(new OfficeShape(box, rectangle ? box : null, fill, body, hiding));
  }

  private OfficeFill fill(Xml element) {
    Xml fill = element.child("v:fill");
    if (element.child("v:imagedata").has("r:id")) {
      return story.part.picture(element.child("v:imagedata").get("r:id"));
    }
    if (!fill.flag("on", element.flag("filled", true))) {
      return OfficeFill.NONE;
    }
    if (!fill.get("type").matches("|solid")) {
      return OfficeFill.UNKNOWN;
    }
    String opacity = fill.get("opacity");
    return OfficeFill.of(
            colour(fill.has("color") ? fill.get("color") : element.get("fillcolor"), Colour.WHITE))
        .faded(Units.share(opacity.replace("f", ""), opacity.endsWith("f") ? 65_536 : 1, 1));
  }

  /**
   * Returns a name or a hex colour, which Word follows with the theme colour's number in brackets.
   */
  private static Colour colour(String text, Colour absent) {
    String value =
        text.strip()
            .split(" ", 2)[0]
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^#(\\w)(\\w)(\\w)$", "#$1$1$2$2$3$3");
    return Objects.requireNonNullElse(
        value.startsWith("#") ? Units.colour(value) : Theme.preset(value), absent);
  }

  private static double[] pair(String text, double absent) {
    String[] parts = (text + ",").split(",", -1);
    return new double[] {Units.number(parts[0], absent), Units.number(parts[1], absent)};
  }

  private static double length(Map<String, String> style, String name) {
    return Units.length(style.getOrDefault(name, ""), 0.75, 0);
  }

  private static Map<String, String> style(Xml element) {
    return Arrays.stream(element.get("style").toLowerCase(Locale.ROOT).split(";"))
        .map(declaration -> declaration.split(":", 2))
        .filter(parts -> parts.length == 2)
        .collect(
            Collectors.toMap(
                parts -> parts[0].strip(), parts -> parts[1].strip(), (first, last) -> last));
  }
}
