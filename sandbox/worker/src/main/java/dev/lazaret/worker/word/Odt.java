package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.ParagraphRole;
import dev.lazaret.worker.office.ShapeStack;
import dev.lazaret.worker.opendocument.OdfStory;
import dev.lazaret.worker.opendocument.OdfStyle;
import dev.lazaret.worker.opendocument.OdfStyles;
import dev.lazaret.worker.opendocument.OdfVariables;
import dev.lazaret.worker.opendocument.OpenDocument;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** An OpenDocument text: its page styles, and where its paragraphs and drawings stand on them. */
public final class Odt implements OdfStory.Host {
  private final OdfStyles styles;
  private final Set<Xml> used = new LinkedHashSet<>();
  private final PageSetup first;
  private PageSetup page;
  private boolean started;

  private Odt(OdfStyles styles, Xml body) {
    this.styles = styles;
    Xml opening =
        Xml.first(body.children(), child -> child.name().matches("text:[ph]|table:table"));
    OdfStyle style =
        styles.of(opening, "text", "paragraph").over(styles.of(opening, "table", "table"));
    String name = style.attribute("style:master-page-name");
    first = use(styles.master(name.isEmpty() ? "Standard" : name));
    page = first;
  }

  public static void read(ReaderInput input, ReadingBuilder out) {
    var document = new OpenDocument(input, out);
    Xml root = document.content("office:text", Xml.Taker.NOTHING);
    Xml body = root.at("office:body", "office:text");
    new Odt(document.styles(root), body).write(body, out);
    document.reportUnreadPictures();
  }

  private void write(Xml text, ReadingBuilder out) {
    var variables = new OdfVariables(text, out);
    List<OfficeContent> body = story(styles, variables).read(text);
    page = first;
    boolean onePage = first.surelyHolds(body);
    List<Xml> shown = List.copyOf(used).subList(0, onePage ? 1 : used.size());
    OdfStory margins = story(styles.forMasters(), variables);
    var headers = new ArrayList<OfficeContent>();
    var footers = new ArrayList<OfficeContent>();
    for (Xml master : styles.masters()) {
      for (Xml margin : master.children()) {
        if (!margin.name().matches("(style|loext):(header|footer).*")) {
          continue;
        }
        String kind = margin.localName().substring(0, "header".length());
        Xml opening = master.local(kind + "-first");
        Xml onFirstPage =
            opening.flag("style:display", opening.exists()) ? opening : master.local(kind);
        if (shown.contains(master)
            && margin.flag("style:display", true)
            && master.local(kind).flag("style:display", true)
            && (!onePage || margin.equals(onFirstPage))) {
          OdfStyle band = styles.layout(master).part("style:" + kind + "-style");
          (kind.equals("header") ? headers : footers)
              .add(new Group(margins.read(margin), styles.background(band, "header-footer"), null));
        } else {
          body.add(
              new OfficeContent.Omitted(
                  RemovalRule.NOT_DISPLAYED,
                  OdfStory.words(margin),
                  "a " + kind + " that no page shows"));
        }
      }
    }
    PageEstimator.write(first, headers, body, footers, out);
  }

  private OdfStory story(OdfStyles scope, OdfVariables variables) {
    return new OdfStory(
        scope,
        this,
        variables,
        new OdfStory.Context(depth -> scope.defaults("paragraph"), true, ParagraphRole.BODY));
  }

  /** Notes that pages of this master, and of those that follow it, are shown. */
  private PageSetup use(Xml master) {
    Xml next = master;
    while (used.add(next) && next.has("style:next-style-name")) {
      next = styles.master(next.get("style:next-style-name"));
    }
    OdfStyle layout = styles.layout(master);
    ToDoubleFunction<String> margin =
        side ->
            layout.length(
                "page-layout", "fo:margin-" + side, layout.length("page-layout", "fo:margin", 57));
    return new PageSetup(
        layout.length("page-layout", "fo:page-width", 612),
        layout.length("page-layout", "fo:page-height", 842),
        margin.applyAsDouble("left"),
        margin.applyAsDouble("top"),
        margin.applyAsDouble("right"),
        margin.applyAsDouble("bottom"),
        background(master).or(background(next)));
  }

  private OfficeFill background(Xml master) {
    OfficeFill drawn =
        styles.background(styles.forMasters().of(master, "draw", "drawing-page"), "drawing-page");
    return drawn.over(styles.background(styles.layout(master), "page-layout"));
  }

  @Override
  public List<OfficeContent> place(OfficeContent content, OdfStyle style, String kind) {

    String master = style.attribute("style:master-page-name");
    boolean newPage =
        style.get(kind, "fo:break-before").equals("page") || (!master.isEmpty() && started);
    started = true;
    if (!master.isEmpty()) {
      page = use(styles.master(master));
    }
    double left =
        style.length(kind, "fo:margin-left", 0)
            + Math.min(0, style.length(kind, "fo:text-indent", 0));
    HiddenReason hiding =
        page.pushedOff(
            content,
            left,
            style.length(kind, "fo:margin-right", 0),
            style.get(kind, "fo:text-align").matches("end|right") ? 1 : 0);
    OfficeFill paper =
        page.background().colours().equals(first.background().colours())
            ? OfficeFill.NONE
            : page.background().over(OfficeFill.WHITE);
    OfficeContent placed =
        new Group(
            List.of(content),
            kind.equals("paragraph") && style.properties("table-cell").isEmpty()
                ? paper
                : OfficeFill.NONE,
            hiding);
    return newPage ? List.of(new OfficeContent.PageBreak(), placed) : List.of(placed);
  }

  @Override
  public OfficeContent anchor(Xml drawing, OdfStyle style, List<OfficeShape> shapes) {
    String type =
        drawing.has("text:anchor-type")
            ? drawing.get("text:anchor-type")
            : style.get("graphic", "text:anchor-type");
    Box box = shapes.isEmpty() ? null : shapes.get(0).box();
    if (type.equals("as-char") || box == null) {
      return ShapeStack.inline(shapes);
    }
    String across = style.get("graphic", "style:horizontal-rel");
    String down = style.get("graphic", "style:vertical-rel");
    boolean fromPage = type.equals("page") || down.startsWith("page");
    boolean fromEdge =
        across.matches("page|page-start-margin") || (across.isEmpty() && type.equals("page"));
    double x =
        fromEdge ? 0 : across.equals("page-end-margin") ? page.width() - page.right() : page.left();
    double y = down.equals("page-content") ? page.top() : 0;
    if (!drawing.is("draw:g")) {
      x +=
          switch (style.get("graphic", "style:horizontal-pos")) {
            case "left", "inside" -> -box.x();
            case "center" -> (page.width() - box.width()) / 2 - box.x() - x;
            case "right", "outside" ->
                page.width() - (fromEdge ? 0 : page.right()) - box.right() - x;
            default -> 0;
          };
      y +=
          switch (style.get("graphic", "style:vertical-pos")) {
            case "top" -> -box.y();
            case "middle" -> (fromPage ? (page.height() - box.height()) / 2 - y : 0) - box.y();
            case "bottom" -> (fromPage ? page.height() - box.height() - 2 * y : 0) - box.y();
            default -> 0;
          };
    }
    var moved = new ArrayList<OfficeShape>();
    for (OfficeShape shape : shapes) {
      moved.add(shape.moved(x, y));
    }
    boolean through = style.get("graphic", "style:wrap").equals("run-through");
    long order = drawing.integer("draw:z-index", 0);
    return page.floating(
        moved,
        fromPage,
        through && style.get("graphic", "style:run-through").equals("background")
            ? order - (1L << 33)
            : order,
        !through);
  }
}
