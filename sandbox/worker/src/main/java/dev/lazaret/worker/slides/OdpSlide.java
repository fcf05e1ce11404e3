package dev.lazaret.worker.slides;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Aside;
import dev.lazaret.worker.office.OfficeContentWriter;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.opendocument.OdfDrawings;
import dev.lazaret.worker.opendocument.OdfStory;
import dev.lazaret.worker.opendocument.OdfStyle;
import dev.lazaret.worker.opendocument.OdfStyles;
import dev.lazaret.worker.opendocument.OdfVariables;
import dev.lazaret.worker.opendocument.OpenDocument;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An OpenDocument slide, with what it takes from its master. */
public final class OdpSlide implements OdfStory.Host {
  private static final String PAGE = "drawing-page";

  private final OdfStyles styles;
  private final Map<String, String> declarations;
  private final Xml slide;
  private final Xml master;
  private final OdfStyle style;
  private final Set<String> animated = new HashSet<>();
  private boolean inMaster;

  private OdpSlide(OdfStyles styles, Map<String, String> declarations, Xml slide) {
    this.styles = styles;
    this.declarations = declarations;
    this.slide = slide;
    master = styles.master(slide.get("draw:master-page-name"));
    style = styles.of(slide, "draw", PAGE);
    slide.children("anim:par").forEach(this::findTargets);
  }

  public static void readAll(ReaderInput input, ReadingBuilder out) {
    var document = new OpenDocument(input, out);
    Xml root = document.content("office:presentation", Xml.Taker.NOTHING);
    Xml body = root.at("office:body", "office:presentation");
    List<Xml> slides = body.children("draw:page");
    out.checkPages(slides.size());
    OdfStyles styles = document.styles(root);
    var declarations = new HashMap<String, String>();
    body.children().stream()
        .filter(child -> child.name().endsWith("-decl"))
        .forEach(child -> declarations.put(child.get("presentation:name"), child.text()));
    var writer = new OfficeContentWriter(out);
    for (int i = 0; i < slides.size(); i++) {
      new OdpSlide(styles, declarations, slides.get(i)).read().write(i + 1, writer);
    }
    document.reportUnreadPictures();
  }

  private void findTargets(Xml animation) {
    if (animation.has("smil:targetElement")) {
      animated.add(animation.get("smil:targetElement"));
    }
    animation.children().forEach(this::findTargets);
  }

  private Slide read() {
    OdfStyle layout = styles.layout(master);
    Box page =
        Units.box(
            0,
            0,
            layout.length("page-layout", "fo:page-width", 794),
            layout.length("page-layout", "fo:page-height", 595));
    OfficeFill background = styles.fill(style, PAGE);
    if ((background == null || background.equals(OfficeFill.NONE))
        && !style.get(PAGE, "presentation:background-visible").equals("false")) {
      background = styles.fill(styles.forMasters().of(master, "draw", PAGE), PAGE);
    }
    List<OfficeShape> own = shapes(styles, slide);
    inMaster = true;
    List<OfficeShape> inherited =
        style.get(PAGE, "presentation:background-objects-visible").equals("false")
            ? List.of()
            : shapes(styles.forMasters(), master);
    var asides = new ArrayList<OfficeContent>();
    for (Xml child : slide.children()) {
      if (child.is("presentation:notes")) {
        asides.add(new Aside(Extra.NOTES, OdfStory.words(child)));
      } else if (child.localName().equals("annotation")) {
        asides.add(new Aside(Extra.COMMENTS, OdfStory.words(child)));
      }
    }
    return new Slide(
        page,
        background == null ? OfficeFill.WHITE : background.over(OfficeFill.WHITE),
        style.get(PAGE, "presentation:visibility").equals("hidden"),
        inherited,
        own,
        asides);
  }

  private List<OfficeShape> shapes(OdfStyles scope, Xml page) {
    var story =
        new OdfStory(
            scope,
            this,
            new OdfVariables(Xml.NONE, scope.document.out()),
            OdfStory.Context.drawing(OdfStyle.NONE));
    return new OdfDrawings(story).read(page.children());
  }

  @Override
  public String field(String name) {
    return declarations.getOrDefault(slide.get("presentation:use-" + name + "-name"), "");
  }

  @Override
  public @Nullable OfficeShape adjust(Xml element, OfficeShape shape) {
    String kind = element.get("presentation:class");
    boolean prompt =
        inMaster
            ? !kind.isEmpty()
                && !(kind.matches("footer|header|date-time")
                    && style.get(PAGE, "presentation:display-" + kind).equals("true"))
            : element.flag("presentation:placeholder", false);
    if (prompt) {
      return null;
    }
    // A shape that comes or goes during the show leaves what is under it in view for a while.
    return animated.contains(element.get("xml:id")) || animated.contains(element.get("draw:id"))
        ? shape.uncovering()
        : shape;
  }
}
