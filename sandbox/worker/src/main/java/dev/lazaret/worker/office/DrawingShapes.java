package dev.lazaret.worker.office;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.image.TextLines;
import dev.lazaret.worker.office.OfficeShape.Body;
import dev.lazaret.worker.office.OfficeShape.Outline;
import dev.lazaret.worker.xml.Xml;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DrawingML shapes, pictures, groups and frames, which slides, sheets and Word share. */
public final class DrawingShapes {
  /** Supplies what a drawing needs from the document that contains it. */
  public interface Host {
    /** Returns the placeholders that a shape inherits from, nearest first. */
    default List<Xml> ancestors(Xml shape) {
      return List.of();
    }

    /** Returns the list styles of the master or the document, for the shape. */
    default List<Xml> textStyles(Xml shape) {
      return List.of();
    }

    default ParagraphRole role(Xml shape) {
      return ParagraphRole.BODY;
    }

    /** Lets the document change a finished shape, or drop it by returning null. */
    default @Nullable OfficeShape adjust(Xml element, OfficeShape shape) {
      return shape;
    }

    default OfficeFill background() {
      return OfficeFill.WHITE;
    }

    default Xml tableStyles() {
      return Xml.NONE;
    }

    /** Reads a text box of Word's, whose automatic colour is {@code paint}. */
    default List<OfficeContent> wordText(Xml content, @Nullable OfficeFill paint) {
      return List.of();
    }
  }

  /** Maps a group's coordinates to the page's, and holds what the group's shapes inherit. */
  private record Frame(
      double x,
      double y,
      double scaleX,
      double scaleY,
      boolean turned,
      OfficeFill fill,
      @Nullable HiddenReason hiding) {}

  private static final double DEGREE = 60_000;
  private static final String SVG_EXTENSION = "{96DAC541";

  /** A picture's frame that is wider than this, in points, may cover words. */
  private static final double MAX_FRAME = 6;

  private final Theme theme;
  private final OoxmlPart part;
  private final Host host;
  private final DrawingText text;

  public DrawingShapes(Theme theme, OoxmlPart part, Host host) {
    this.theme = theme;
    this.part = part;
    this.host = host;
    this.text = new DrawingText(theme, part);
  }

  /**
   * Returns the shapes among the element's children, lowest first. An anchor's box overrides their
   * own.
   */
  public List<OfficeShape> read(Xml parent, @Nullable Box anchor) {
    var shapes = new ArrayList<OfficeShape>();
    children(
        parent,
        anchor,
        new Frame(0, 0, Units.EMU, Units.EMU, false, OfficeFill.NONE, null),
        shapes);
    return shapes;
  }

  private void children(Xml parent, @Nullable Box anchor, Frame frame, List<OfficeShape> shapes) {
    for (Xml child : parent.children()) {
      switch (child.name().startsWith(Xml.UNKNOWN) ? "" : child.localName()) {
        case "grpSp", "wgp", "wpc" -> children(child, null, group(child, anchor, frame), shapes);
        case "sp", "wsp", "pic", "cxnSp", "graphicFrame" -> {
          OfficeShape shape = host.adjust(child, shape(child, anchor, frame));
          if (shape != null) {
            shapes.add(shape);
          }
        }
        default -> {}
      }
    }
  }

  /** Returns the element with a shape's id, alt text and hidden flag. */
  public static Xml identity(Xml shape) {
    return shape.local("cNvPr").or(shape.nth(0).local("cNvPr"));
  }

  /** Returns the alt text of a {@code cNvPr} or {@code docPr}. */
  public static List<OfficeContent> altText(Xml identity) {
    String text = (identity.get("title") + "\n" + identity.get("descr")).strip();
    return text.isEmpty() ? List.of() : List.of(new OfficeContent.Aside(Extra.ALT_TEXT, text));
  }

  private static @Nullable HiddenReason hiding(Xml shape, Frame frame) {
    Xml identity = identity(shape);
    return HiddenReason.first(
        frame.hiding(),
        HiddenReason.when(
            identity.flag("hidden", false), RemovalRule.HIDDEN_SHAPE, identity.get("name")));
  }

  private Frame group(Xml group, @Nullable Box anchor, Frame outer) {
    Xml properties = group.local("grpSpPr");
    Xml transform = properties.child("a:xfrm");
    OfficeFill fill = Objects.requireNonNullElse(theme.fill(properties, part), outer.fill());
    Box box = anchor != null ? anchor : box(transform, outer);
    HiddenReason hiding = hiding(group, outer);
    if (box == null) {
      return new Frame(
          outer.x(), outer.y(), outer.scaleX(), outer.scaleY(), outer.turned(), fill, hiding);
    }
    double width = transform.child("a:chExt").number("cx", 0);
    double height = transform.child("a:chExt").number("cy", 0);
    double scaleX =
        (width > 0 ? box.width() / width : outer.scaleX())
            * (transform.flag("flipH", false) ? -1 : 1);
    double scaleY =
        (height > 0 ? box.height() / height : outer.scaleY())
            * (transform.flag("flipV", false) ? -1 : 1);
    return new Frame(
        (scaleX < 0 ? box.right() : box.x()) - transform.child("a:chOff").number("x", 0) * scaleX,
        (scaleY < 0 ? box.bottom() : box.y()) - transform.child("a:chOff").number("y", 0) * scaleY,
        scaleX,
        scaleY,
        outer.turned() || transform.number("rot", 0) != 0,
        fill,
        hiding);
  }

  private static @Nullable Box box(Xml transform, Frame frame) {
    if (!transform.child("a:ext").exists()) {
      return null;
    }
    double width = transform.child("a:ext").number("cx", 0) * frame.scaleX();
    double height = transform.child("a:ext").number("cy", 0) * frame.scaleY();
    return Units.box(
        frame.x() + transform.child("a:off").number("x", 0) * frame.scaleX() + Math.min(0, width),
        frame.y() + transform.child("a:off").number("y", 0) * frame.scaleY() + Math.min(0, height),
        Math.abs(width),
        Math.abs(height));
  }

  private OfficeShape shape(Xml element, @Nullable Box anchor, Frame frame) {
    List<Xml> lineage =
        Stream.concat(Stream.of(element), host.ancestors(element).stream()).toList();
    List<Xml> properties = lineage.stream().map(each -> each.local("spPr")).toList();
    Xml transform = element.local("xfrm").or(Xml.inherited(properties, "a:xfrm"));
    Box upright = anchor != null ? anchor : box(transform, frame);
    double degrees = transform.number("rot", 0) / DEGREE;
    Box box = upright == null ? null : OfficeShape.turned(upright, degrees);
    Outline outline =
        switch (Xml.inherited(properties, "a:prstGeom").get("prst")) {
          case "",
              "rect",
              "roundRect",
              "flowChartProcess",
              "flowChartAlternateProcess",
              "snip1Rect",
              "round1Rect",
              "bevel" ->
              Outline.RECTANGLE;
          case "ellipse" -> Outline.ELLIPSE;
          default -> Outline.OTHER;
        };
    boolean exact =
        !frame.turned() && degrees % 90 == 0 && !Xml.inherited(properties, "a:custGeom").exists();
    var content = new ArrayList<OfficeContent>();
    OfficeFill fill = fill(lineage, frame);
    Body body;
    if (element.localName().equals("graphicFrame")) {
      Xml data = element.at("a:graphic", "a:graphicData");
      content.addAll(graphic(data, element));
      body = new Body(content, null, 0, true, !data.child("a:tbl").exists());
    } else {
      body = body(lineage, frame.turned() || degrees != 0 ? null : box, content);
    }
    if (element.localName().equals("pic")) {
      content.addAll(picture(element, upright, exact && outline == Outline.RECTANGLE));
      body = Body.of(content);
    }
    content.addAll(altText(identity(element)));
    for (Xml action : identity(element).children()) {
      if (action.get("action").matches("ppaction://(macro|program|ole).*")) {
        content.add(new OfficeContent.Omitted(RemovalRule.MACRO, "", action.get("action")));
      }
    }
    return new OfficeShape(
        box, exact ? outline.solid(box) : null, fill, body, hiding(element, frame));
  }

  private List<OfficeContent> picture(Xml element, @Nullable Box box, boolean rectangle) {
    Xml fill = element.local("blipFill");
    Xml blip = fill.child("a:blip");
    if (!part.byId(blip.get("r:embed")).exists()) {
      return List.of();
    }
    var bytes = part.placedPicture(blip.get("r:embed"));
    if (box != null && !TextLines.hasRoom(box.width(), box.height())) {
      return List.of();
    }
    Xml cut = fill.child("a:srcRect");
    Xml stretch = fill.at("a:stretch", "a:fillRect");
    var crop =
        new Rectangle2D.Double(
            side(cut, "l"),
            side(cut, "t"),
            1 - side(cut, "l") - side(cut, "r"),
            1 - side(cut, "t") - side(cut, "b"));
    // Effects recolour or fade a picture, and an extension may put a drawing in its place.
    boolean plain =
        rectangle
            && !fill.child("a:tile").exists()
            && !element.local("spPr").child("a:scene3d").exists()
            && !element.local("spPr").at("a:effectLst", "a:softEdge").exists()
            && element.local("spPr").child("a:ln").number("w", 0) * Units.EMU <= MAX_FRAME
            && Stream.of("l", "t", "r", "b")
                .allMatch(name -> side(stretch, name) == 0 && side(cut, name) >= 0)
            && blip.children().stream().allMatch(DrawingShapes::changesNothing);
    return List.of(
        new OfficeContent.Picture(
            bytes,
            box != null && plain
                ? new OfficeContent.Picture.View(crop, box.width(), box.height())
                : null));
  }

  private static boolean changesNothing(Xml effect) {
    return effect.is("a:extLst")
        ? effect.children().stream().noneMatch(each -> each.get("uri").startsWith(SVG_EXTENSION))
        : effect.is("a:alphaModFix") && !effect.has("amt");
  }

  /** Returns a share that is written in thousandths of a per cent, or with a per cent sign. */
  private static double side(Xml rectangle, String name) {
    return Units.share(rectangle.get(name), 100_000, 0);
  }

  /** Returns the text of a table, a chart or a diagram. */
  public List<OfficeContent> graphic(Xml data, Xml frame) {
    if (data.child("a:tbl").exists()) {
      return List.of(
          new DrawingTables(theme, part, host.tableStyles(), host.textStyles(frame))
              .read(data.child("a:tbl")));
    }
    if (data.local("chart").exists()) {
      return Charts.read(part.byId(data.local("chart").get("r:id")), theme);
    }
    Xml diagram = data.child("dgm:relIds");
    return diagram.exists() ? Diagrams.read(part.byId(diagram.get("r:dm")), theme) : List.of();
  }

  private OfficeFill fill(List<Xml> lineage, Frame frame) {
    Xml element = lineage.get(0);
    if (element.localName().equals("cxnSp")) {
      return OfficeFill.NONE;
    }
    if (element.flag("useBgFill", false)) {
      return host.background();
    }
    OfficeFill picture = theme.fillOrNone(element, part);
    for (Xml each : lineage) {
      OfficeFill fill =
          each.local("spPr").child("a:grpFill").exists()
              ? frame.fill()
              : theme.fill(each.local("spPr"), part);
      Xml reference = each.local("style").child("a:fillRef");
      if (fill != null || reference.exists()) {
        return picture.over(fill != null ? fill : theme.referenced(reference));
      }
    }
    return picture;
  }

  /** Reads the shape's text into {@code content}. */
  private Body body(List<Xml> lineage, @Nullable Box box, List<OfficeContent> content) {
    Xml element = lineage.get(0);
    List<Xml> settings =
        lineage.stream()
            .map(each -> each.child("wps:bodyPr").or(each.local("txBody").child("a:bodyPr")))
            .toList();
    Colour styled = theme.colour(element.local("style").child("a:fontRef"));
    OfficeFill paint = styled == null ? null : OfficeFill.of(styled);
    Xml fit = settings.get(0).child("a:normAutofit");
    List<Xml> near =
        lineage.stream().skip(1).map(each -> each.local("txBody").child("a:lstStyle")).toList();
    double scale = Units.share(fit.get("fontScale"), Theme.WHOLE, 1);
    var inherited =
        new DrawingText.Inherited(near, paint, host.textStyles(element), scale, host.role(element));
    content.addAll(text.paragraphs(element.local("txBody"), inherited));
    Xml wordBox = element.child("wps:txbx");
    if (wordBox.exists()) {
      content.addAll(host.wordText(wordBox.child("w:txbxContent"), paint));
    }
    Function<String, String> setting = name -> Xml.inheritedAttribute(settings, name);
    boolean grows = Xml.inherited(settings, "a:spAutoFit").exists();
    // Text that does not fit a linked box goes on in the next.
    boolean clips =
        !grows
            && (wordBox.exists()
                ? !wordBox.has("id")
                : setting.apply("vertOverflow").equals("clip"));
    // A program that opens the file may shrink such text further than the file says.
    boolean shrinks = Xml.inherited(settings, "a:normAutofit").exists() && !fit.has("fontScale");
    Box area = null;
    if (box != null
        && setting.apply("vert").matches("|horz")
        && setting.apply("numCol").matches("|1")
        && !wordBox.has("id")) {
      double left = Units.length(setting.apply("lIns"), Units.EMU, 7.2);
      double top = Units.length(setting.apply("tIns"), Units.EMU, 3.6);
      double right = Units.length(setting.apply("rIns"), Units.EMU, 7.2);
      double bottom = Units.length(setting.apply("bIns"), Units.EMU, 3.6);
      area =
          Units.box(
              box.x() + left,
              box.y() + top,
              box.width() - left - right,
              box.height() - top - bottom);
      if (shrinks
          && TextExtent.of(OfficeContent.group(content), area, true).height() > box.height()) {
        area = null;
        List<OfficeContent> shrunk = List.copyOf(Body.shrunk(content, box));
        content.clear();
        content.addAll(shrunk);
      }
    }
    double anchor = Map.of("ctr", 0.5, "b", 1.0).getOrDefault(setting.apply("anchor"), 0.0);
    return new Body(content, area, anchor, !setting.apply("wrap").equals("none"), clips);
  }
}
