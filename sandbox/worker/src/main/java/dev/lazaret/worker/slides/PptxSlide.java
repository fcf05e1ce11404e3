package dev.lazaret.worker.slides;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.office.DrawingShapes;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Aside;
import dev.lazaret.worker.office.OfficeContentWriter;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.OoxmlPart;
import dev.lazaret.worker.office.ParagraphRole;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A PresentationML slide, with what it inherits from its layout and master. */
public final class PptxSlide implements DrawingShapes.Host {
  private final OoxmlPart presentation;
  private final OoxmlPart slide;
  private final OoxmlPart layout;
  private final OoxmlPart master;
  private final Theme theme;
  private final Set<String> animated;

  private PptxSlide(OoxmlPart presentation, OoxmlPart slide) {
    this.presentation = presentation;
    this.slide = slide;
    layout = slide.first("slideLayout");
    master = layout.first("slideMaster");
    Xml map =
        slide
            .xml()
            .at("p:clrMapOvr", "a:overrideClrMapping")
            .or(layout.xml().at("p:clrMapOvr", "a:overrideClrMapping"))
            .or(master.xml().child("p:clrMap"));
    theme = new Theme(master.first("theme"), map::get);
    animated =
        slide.xml().child("p:timing").all("p:spTgt").stream()
            .map(target -> target.get("spid"))
            .collect(Collectors.toSet());
  }

  public static void readAll(ReaderInput input, ReadingBuilder out) {
    OoxmlPart presentation = OoxmlPart.main(input, out);
    Xml root = presentation.xml();
    if (!root.is("p:presentation")) {
      throw new UnreadableException(Failure.MALFORMED);
    }
    List<Xml> slides = root.child("p:sldIdLst").children("p:sldId");
    out.checkPages(slides.size());
    Xml size = root.child("p:sldSz");
    Box page =
        Units.box(
            0,
            0,
            size.number("cx", 9_144_000) * Units.EMU,
            size.number("cy", 6_858_000) * Units.EMU);
    var writer = new OfficeContentWriter(out);
    for (int i = 0; i < slides.size(); i++) {
      OoxmlPart slide = presentation.byId(slides.get(i).get("r:id"));
      if (slide.xml().exists()) {
        new PptxSlide(presentation, slide).read(page).write(i + 1, writer);
      } else {
        out.remove(
            RemovalRule.UNREADABLE_PART,
            Place.onSlide(i + 1),
            "",
            "a slide that is missing from the file");
      }
    }
    presentation.archive().reportUnreadPictures();
  }

  private Slide read(Box page) {
    var inherited = new ArrayList<OfficeShape>();
    if (slide.xml().flag("showMasterSp", true)) {
      if (layout.xml().flag("showMasterSp", true)) {
        inherited.addAll(decoration(master));
      }
      inherited.addAll(decoration(layout));
    }
    List<OfficeShape> own = new DrawingShapes(theme, slide, this).read(tree(slide), null);
    return new Slide(page, background(), !slide.xml().flag("show", true), inherited, own, asides());
  }

  /** Returns the shapes of a layout or master that slides show: all but the placeholders. */
  private List<OfficeShape> decoration(OoxmlPart part) {
    var host =
        new DrawingShapes.Host() {
          @Override
          public @Nullable OfficeShape adjust(Xml element, OfficeShape shape) {
            return placeholder(element).exists() ? null : shape;
          }

          @Override
          public List<Xml> textStyles(Xml shape) {
            return PptxSlide.this.textStyles(shape);
          }

          @Override
          public OfficeFill background() {
            return PptxSlide.this.background();
          }
        };
    return new DrawingShapes(theme, part, host).read(tree(part), null);
  }

  private List<OfficeContent> asides() {
    var asides = new ArrayList<OfficeContent>();
    for (Xml shape : tree(slide.first("notesSlide")).all("p:sp")) {
      if (!placeholder(shape).get("type").matches("sldNum|sldImg|dt|hdr|ftr")) {
        asides.add(new Aside(Extra.NOTES, shape.child("p:txBody").text()));
      }
    }
    for (OoxmlPart comments : slide.related("comments")) {
      Stream.of("p:text", "ms:txBody")
          .flatMap(name -> comments.xml().all(name).stream())
          .forEach(text -> asides.add(new Aside(Extra.COMMENTS, text.text())));
    }
    return asides;
  }

  private static Xml tree(OoxmlPart part) {
    return part.xml().at("p:cSld", "p:spTree");
  }

  private static Xml placeholder(Xml shape) {
    return shape.nth(0).at("p:nvPr", "p:ph");
  }

  /** Returns the type of the master's placeholder from which this one descends. */
  private static String kind(Xml placeholder) {
    String type = placeholder.get("type");
    return type.matches("title|ctrTitle")
        ? "title"
        : type.matches("dt|ftr|sldNum|hdr") ? type : "body";
  }

  @Override
  public List<Xml> ancestors(Xml shape) {
    Xml own = placeholder(shape);
    if (!own.exists()) {
      return List.of();
    }
    Predicate<Xml> sameKind = other -> kind(other).equals(kind(own));
    Xml inLayout =
        find(
                layout,
                other ->
                    other.integer("idx", 0) == own.integer("idx", 0)
                        && (own.has("idx") || sameKind.test(other)))
            .or(find(layout, sameKind));
    return List.of(inLayout, find(master, sameKind));
  }

  private static Xml find(OoxmlPart part, Predicate<Xml> wanted) {
    return Xml.first(
        tree(part).children(),
        shape -> placeholder(shape).exists() && wanted.test(placeholder(shape)));
  }

  @Override
  public List<Xml> textStyles(Xml shape) {
    Xml styles = master.xml().child("p:txStyles");
    Xml defaults = presentation.xml().child("p:defaultTextStyle");
    String kind = placeholder(shape).exists() && shape.is("p:sp") ? kind(placeholder(shape)) : "";
    return kind.matches("title|body")
        ? List.of(styles.child("p:" + kind + "Style"), defaults)
        : List.of(defaults, styles.child("p:otherStyle"));
  }

  @Override
  public ParagraphRole role(Xml shape) {
    return kind(placeholder(shape)).equals("title") ? ParagraphRole.heading(2) : ParagraphRole.BODY;
  }

  @Override
  public @Nullable OfficeShape adjust(Xml element, OfficeShape shape) {
    // A placeholder that nobody filled in is not drawn in a show.
    if (element.is("p:sp")
        && placeholder(element).exists()
        && element.child("p:txBody").text().isEmpty()
        && !element.child("p:spPr").nth(1).exists()) {
      return null;
    }
    // A shape that comes or goes during the show leaves what is under it in view for a while.
    return animated.contains(DrawingShapes.identity(element).get("id"))
            || isInAnimatedGroup(element)
        ? shape.uncovering()
        : shape;
  }

  private boolean isInAnimatedGroup(Xml element) {
    return !animated.isEmpty()
        && tree(slide).children("p:grpSp").stream()
            .anyMatch(
                group ->
                    animated.contains(DrawingShapes.identity(group).get("id"))
                        && group.all(element.name()).contains(element));
  }

  @Override
  public OfficeFill background() {
    for (OoxmlPart part : List.of(slide, layout, master)) {
      Xml background = part.xml().at("p:cSld", "p:bg");
      if (background.exists()) {
        OfficeFill fill = theme.fill(background.child("p:bgPr"), part);
        return (fill != null ? fill : theme.referenced(background.child("p:bgRef")))
            .over(OfficeFill.WHITE);
      }
    }
    return OfficeFill.of(theme.named("bg1"));
  }

  @Override
  public Xml tableStyles() {
    return presentation.first("tableStyles").xml();
  }
}
