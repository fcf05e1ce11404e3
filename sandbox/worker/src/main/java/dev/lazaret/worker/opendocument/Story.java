package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.Fill;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.Hiding;
import dev.lazaret.worker.office.Role;
import dev.lazaret.worker.office.Run;
import dev.lazaret.worker.office.Scene;
import dev.lazaret.worker.office.Shape;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The paragraphs, lists, sections and tables of a body, a header, a note, a cell or a shape. */
public final class Story {
  private static final Set<String> INDEXES =
      Set.of(
          "text:table-of-content",
          "text:illustration-index",
          "text:table-index",
          "text:object-index",
          "text:user-index",
          "text:alphabetical-index",
          "text:bibliography");

  /** What the document around a story adds to it. */
  public interface Host {
    /** The last word on a paragraph or table, whose style has properties of that kind. */
    default List<Flow> place(Flow content, Style style, String kind) {
      return List.of(content);
    }

    /** Sets the shapes of a drawing that is anchored in the text. */
    default Flow anchor(Xml drawing, Style style, List<Shape> shapes) {
      return Scene.inline(shapes);
    }

    /** The text of a field that the page fills in. */
    default String field(String name) {
      return "";
    }

    /** The last word on a shape; null drops it. */
    default @Nullable Shape adjust(Xml element, Shape shape) {
      return shape;
    }
  }

  /**
   * What text inherits, by its depth in a list. Paragraphs can be {@code shaded} only in a text
   * document.
   */
  public record Context(IntFunction<Style> inherited, boolean shaded, Role role) {
    public static Context drawing(Style style) {
      return new Context(depth -> style, false, Role.BODY);
    }
  }

  final Styles styles;
  final Host host;
  final Variables variables;
  final Context context;
  private final Lists lists;

  public Story(Styles styles, Host host, Variables variables, Context context) {
    this(styles, host, variables, context, new Lists(styles));
  }

  private Story(Styles styles, Host host, Variables variables, Context context, Lists lists) {
    this.styles = styles;
    this.host = host;
    this.variables = variables;
    this.context = context;
    this.lists = lists;
  }

  /** A story inside this one, which takes no part in the page's layout. */
  Story inner(Context innerContext) {
    var innerHost =
        new Host() {
          @Override
          public String field(String name) {
            return host.field(name);
          }
        };
    return new Story(
        styles,
        innerHost,
        variables,
        innerContext,
        innerContext.shaded() ? lists : new Lists(styles));
  }

  /** This story, continued in a table's cell. */
  Story inCell(Style cell) {
    return new Story(
        styles,
        host,
        variables,
        new Context(
            depth -> cell.over(context.inherited().apply(depth)), context.shaded(), Role.BODY),
        lists);
  }

  public List<Flow> read(Xml parent) {
    var flows = new ArrayList<Flow>();
    parent.children().forEach(child -> block(child, null, flows));
    return flows;
  }

  /** The runs of a paragraph in that style. */
  public List<Run> runs(Xml paragraph, Style style) {
    return new Spans(this, paragraph, style).runs();
  }

  private void block(Xml element, Lists.@Nullable Item item, List<Flow> flows) {
    switch (element.name()) {
      case "text:p", "text:h" -> paragraph(element, item, flows);
      case "text:list" -> list(element, item, flows);
      case "text:numbered-paragraph" -> {
        Lists.Item numbered = lists.numbered(element);
        element.children().forEach(child -> block(child, numbered, flows));
      }
      case "text:section", "text:index-title" -> flows.add(section(element, element));
      case "table:table", "loext:table" -> {
        if (element.is("loext:table") || context.shaded()) {
          flows.addAll(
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
                      flows.add(
                          new Flow.Omitted(
                              RemovalRule.TRACKED_DELETION, words(deletion), "text:deletion")));
      default -> {
        if (INDEXES.contains(element.name())) {
          flows.add(section(element, element.child("text:index-body")));
        } else if (element.name().startsWith("draw:")) {
          flows.add(drawing(element));
        }
      }
    }
  }

  Flow drawing(Xml element) {
    var reader = new Drawings(this);
    Xml shape = element.is("draw:a") ? element.nth(0) : element;
    return host.anchor(shape, reader.style(shape), reader.read(List.of(element)));
  }

  private Flow section(Xml section, Xml body) {
    String display = section.get("text:display");
    boolean hidden =
        display.equals("none") || (display.equals("condition") && variables.holds(section));
    return new Flow.Group(
        read(body),
        styles.background(styles.of(section, "text", "section"), "section"),
        Hiding.when(hidden, RemovalRule.HIDDEN_SECTION, section.get("text:name")));
  }

  private void list(Xml list, Lists.@Nullable Item outer, List<Flow> flows) {
    Lists.Level level = lists.open(list, outer);
    for (Xml entry : list.children()) {
      if (entry.is("text:list-item") || entry.is("text:list-header")) {
        var item = new Lists.Item(level, entry);
        entry.children().forEach(child -> block(child, item, flows));
      }
    }
  }

  private void paragraph(Xml paragraph, Lists.@Nullable Item item, List<Flow> flows) {
    Style style =
        styles
            .of(paragraph, "text", "paragraph")
            .over(context.inherited().apply(item == null ? 0 : item.depth()));
    var content = new Spans(this, paragraph, style);
    List<Run> runs = content.runs().isEmpty() ? List.of(styles.run("", style)) : content.runs();
    double align =
        Map.of("center", 0.5, "end", 1.0, "right", 1.0)
            .getOrDefault(style.get("paragraph", "fo:text-align"), 0.0);
    String spacing = style.get("paragraph", "fo:line-height");
    var setting =
        new Flow.Setting(
            align,
            0,
            style.length("paragraph", "fo:margin-top", 0),
            spacing.endsWith("%") ? Units.clamp(Units.share(spacing, 100, 1)) : 1);
    var text = new Flow.Paragraph(role(paragraph, style), runs, setting);
    if (content.hiding() == null) {
      text = lists.labelled(text, paragraph, style, item);
    }
    double height =
        spacing.endsWith("%")
            ? setting.lines() * runs.get(0).ink().points()
            : Units.length(spacing, 1, 0);
    Hiding flat =
        Hiding.when(
            height > 0
                && !Legibility.largeEnough(height)
                && (!spacing.endsWith("%") || setting.lines() < 0.25),
            RemovalRule.CLIPPED,
            "lines of " + spacing);
    Fill shading =
        context.shaded()
            ? styles.background(styles.of(paragraph, "text", "paragraph"), "paragraph")
            : Fill.NONE;
    List<Flow> placed =
        host.place(
            new Flow.Group(List.of(text), shading, Hiding.first(content.hiding(), flat)),
            style,
            "paragraph");
    // Floating shapes come after a page break and before their paragraph.
    flows.addAll(placed.subList(0, placed.size() - 1));
    flows.addAll(content.floats());
    flows.add(placed.get(placed.size() - 1));
    flows.addAll(content.after());
  }

  private Role role(Xml paragraph, Style style) {
    if (paragraph.is("text:h")) {
      return Role.heading(paragraph.integer("text:outline-level", 1));
    }
    boolean title =
        context.shaded()
            && style.chain().stream()
                .limit(2)
                .anyMatch(each -> each.get("style:name").equals("Title"));
    return title ? Role.heading(1) : context.role();
  }

  /** The text of the paragraphs in an element, whatever their formatting. */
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
