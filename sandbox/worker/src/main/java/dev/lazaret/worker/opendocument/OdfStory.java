package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.ParagraphRole;
import dev.lazaret.worker.office.ShapeStack;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The paragraphs, lists, sections and tables of a body, a header, a note, a cell or a shape. */
public final class OdfStory {
  private static final Set<String> INDEXES =
      Set.of(
          "text:table-of-content",
          "text:illustration-index",
          "text:table-index",
          "text:object-index",
          "text:user-index",
          "text:alphabetical-index",
          "text:bibliography");

  /** Supplies what a story needs from the document that contains it. */
  public interface Host {
    /** Lets the document place a paragraph or table, whose style has properties of that kind. */
    default List<OfficeContent> place(OfficeContent content, OdfStyle style, String kind) {
      return List.of(content);
    }

    /** Sets the shapes of a drawing that is anchored in the text. */
    default OfficeContent anchor(Xml drawing, OdfStyle style, List<OfficeShape> shapes) {
      return ShapeStack.inline(shapes);
    }

    /** Returns the text of a field that the page fills in. */
    default String field(String name) {
      return "";
    }

    /** Lets the document change a finished shape, or drop it by returning null. */
    default @Nullable OfficeShape adjust(Xml element, OfficeShape shape) {
      return shape;
    }
  }

  /**
   * What text inherits, by its depth in a list. Paragraphs can be {@code shaded} only in a text
   * document.
   */
  public record Context(IntFunction<OdfStyle> inherited, boolean shaded, ParagraphRole role) {
    public static Context drawing(OdfStyle style) {
      return new Context(depth -> style, false, ParagraphRole.BODY);
    }
  }

  final OdfStyles styles;
  final Host host;
  final OdfVariables variables;
  final Context context;
  private final OdfLists lists;

  public OdfStory(OdfStyles styles, Host host, OdfVariables variables, Context context) {
    this(styles, host, variables, context, new OdfLists(styles));
  }

  private OdfStory(
      OdfStyles styles, Host host, OdfVariables variables, Context context, OdfLists lists) {
    this.styles = styles;
    this.host = host;
    this.variables = variables;
    this.context = context;
    this.lists = lists;
  }

  /** Returns a story inside this one, which takes no part in the page's layout. */
  OdfStory inner(Context innerContext) {
    var innerHost =
        new Host() {
          @Override
          public String field(String name) {
            return host.field(name);
          }
        };
    return new OdfStory(
        styles,
        innerHost,
        variables,
        innerContext,
        innerContext.shaded() ? lists : new OdfLists(styles));
  }

  /** Returns this story, continued in a table's cell. */
  OdfStory inCell(OdfStyle cell) {
    return new OdfStory(
        styles,
        host,
        variables,
        new Context(
            depth -> cell.over(context.inherited().apply(depth)),
            context.shaded(),
            ParagraphRole.BODY),
        lists);
  }

  public List<OfficeContent> read(Xml parent) {
    var contents = new ArrayList<OfficeContent>();
    parent.children().forEach(child -> block(child, null, contents));
    return contents;
  }

  /** Returns the runs of a paragraph in that style. */
  public List<FormattedRun> runs(Xml paragraph, OdfStyle style) {
    return new OdfParagraph(this, paragraph, style).runs();
  }

  private void block(Xml element, OdfLists.@Nullable Item item, List<OfficeContent> contents) {
    switch (element.name()) {
      case "text:p", "text:h" -> paragraph(element, item, contents);
      case "text:list" -> list(element, item, contents);
      case "text:numbered-paragraph" -> {
        OdfLists.Item numbered = lists.numbered(element);
        element.children().forEach(child -> block(child, numbered, contents));
      }
      case "text:section", "text:index-title" -> contents.add(section(element, element));
      case "table:table", "loext:table" -> {
        if (element.is("loext:table") || context.shaded()) {
          contents.addAll(
              host.place(
                  new TextTable(this, element).read(),
                  styles.of(element, "table", "table"),
                  "table"));
        }
      }
      case "text:change-start", "text:change-end" -> variables.track(element);
      case "text:tracked-changes" ->
          element
              .all("text:deletion")
              .forEach(
                  deletion ->
                      contents.add(
                          new OfficeContent.Omitted(
                              RemovalRule.TRACKED_DELETION, words(deletion), "text:deletion")));
      default -> {
        if (INDEXES.contains(element.name())) {
          contents.add(section(element, element.child("text:index-body")));
        } else if (element.name().startsWith("draw:")) {
          contents.add(drawing(element));
        }
      }
    }
  }

  OfficeContent drawing(Xml element) {
    var reader = new OdfDrawings(this);
    Xml shape = element.is("draw:a") ? element.nth(0) : element;
    return host.anchor(shape, reader.style(shape), reader.read(List.of(element)));
  }

  private OfficeContent section(Xml section, Xml body) {
    String display = section.get("text:display");
    boolean hidden =
        display.equals("none") || (display.equals("condition") && variables.holds(section));
    return new Group(
        read(body),
        styles.background(styles.of(section, "text", "section"), "section"),
        HiddenReason.when(hidden, RemovalRule.HIDDEN_SECTION, section.get("text:name")));
  }

  private void list(Xml list, OdfLists.@Nullable Item outer, List<OfficeContent> contents) {
    OdfLists.Level level = lists.open(list, outer);
    for (Xml entry : list.children()) {
      if (entry.is("text:list-item") || entry.is("text:list-header")) {
        var item = new OdfLists.Item(level, entry);
        entry.children().forEach(child -> block(child, item, contents));
      }
    }
  }

  private void paragraph(
      Xml paragraph, OdfLists.@Nullable Item item, List<OfficeContent> contents) {
    OdfStyle style =
        styles
            .of(paragraph, "text", "paragraph")
            .over(context.inherited().apply(item == null ? 0 : item.depth()));
    var content = new OdfParagraph(this, paragraph, style);
    List<FormattedRun> runs =
        content.runs().isEmpty() ? List.of(styles.run("", style)) : content.runs();
    double align =
        Map.of("center", 0.5, "end", 1.0, "right", 1.0)
            .getOrDefault(style.get("paragraph", "fo:text-align"), 0.0);
    String spacing = style.get("paragraph", "fo:line-height");
    var setting =
        new OfficeContent.Setting(
            align,
            0,
            style.length("paragraph", "fo:margin-top", 0),
            spacing.endsWith("%") ? Units.clamp(Units.share(spacing, 100, 1)) : 1);
    var text = new OfficeContent.Paragraph(role(paragraph, style), runs, setting);
    if (content.hiding() == null) {
      text = lists.labelled(text, paragraph, style, item);
    }
    double height =
        spacing.endsWith("%")
            ? setting.lines() * runs.get(0).ink().points()
            : Units.length(spacing, 1, 0);
    HiddenReason flat =
        HiddenReason.when(
            height > 0
                && !Legibility.largeEnough(height)
                && (!spacing.endsWith("%") || setting.lines() < 0.25),
            RemovalRule.CLIPPED,
            "lines of " + spacing);
    OfficeFill shading =
        context.shaded()
            ? styles.background(styles.of(paragraph, "text", "paragraph"), "paragraph")
            : OfficeFill.NONE;
    List<OfficeContent> placed =
        host.place(
            new Group(List.of(text), shading, HiddenReason.first(content.hiding(), flat)),
            style,
            "paragraph");
    // Floating shapes come after a page break and before their paragraph.
    contents.addAll(placed.subList(0, placed.size() - 1));
    contents.addAll(content.floats());
    contents.add(placed.get(placed.size() - 1));
    contents.addAll(content.after());
  }

  private ParagraphRole role(Xml paragraph, OdfStyle style) {
    if (paragraph.is("text:h")) {
      return ParagraphRole.heading(paragraph.integer("text:outline-level", 1));
    }
    boolean title =
        context.shaded()
            && style.chain().stream()
                .limit(2)
                .anyMatch(each -> each.get("style:name").equals("Title"));
    return title ? ParagraphRole.heading(1) : context.role();
  }

  /** Returns the text of the paragraphs in an element, whatever their formatting. */
  public static String words(Xml element) {
    var text = new StringBuilder();
    appendWords(element, text);
    return text.toString().strip();
  }

  private static void appendWords(Xml element, StringBuilder text) {
    for (Xml child : element.children()) {
      switch (child.name()) {
        case Xml.TEXT ->
            text.append(
                element.name().startsWith("text:") && !element.is("text:deletion")
                    ? child.text()
                    : "");
        case "text:s", "text:tab" -> text.append(' ');
        case "office:change-info" -> {}
        default -> {
          appendWords(child, text);
          text.append(
              child.is("text:p") || child.is("text:h") || child.is("text:line-break") ? "\n" : "");
        }
      }
    }
  }
}
