package dev.lazaret.worker.opendocument;

import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.ListCounters;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Counts list items and numbered headings, and writes their labels. */
final class OdfLists {
  /** One {@code text:list}. The lists inside it share its counters. */
  record Level(String styleName, int depth, ListCounters counters) {}

  /** An entry of a list, of which only the first paragraph gets a label. */
  static final class Item {
    private final Level level;
    private final Xml entry;
    private boolean labelled;

    Item(Level level, Xml entry) {
      this.level = level;
      this.entry = entry;
      labelled = entry.is("text:list-header");
    }

    int depth() {
      return level.depth();
    }
  }

  private final OdfStyles styles;
  private final ListCounters headings = new ListCounters();
  private final Map<String, ListCounters> byId = new HashMap<>();
  private final Map<String, ListCounters> lastByStyle = new HashMap<>();

  OdfLists(OdfStyles styles) {
    this.styles = styles;
  }

  Level open(Xml list, @Nullable Item outer) {
    String name = list.get("text:style-name");
    if (outer != null) {
      Level level = outer.level;
      return new Level(
          name.isEmpty() ? level.styleName() : name,
          Math.min(ListCounters.LEVELS - 1, level.depth() + 1),
          level.counters());
    }
    ListCounters counters =
        list.has("text:continue-list")
            ? byId.get(list.get("text:continue-list"))
            : list.flag("text:continue-numbering", false) ? lastByStyle.get(name) : null;
    counters = counters == null ? new ListCounters() : counters;
    byId.put(list.get("xml:id"), counters);
    lastByStyle.put(name, counters);
    return new Level(name, 0, counters);
  }

  Item numbered(Xml paragraph) {
    ListCounters counters =
        byId.computeIfAbsent(paragraph.get("text:list-id"), id -> new ListCounters());
    return new Item(
        new Level(paragraph.get("text:style-name"), depth(paragraph, "text:level"), counters),
        paragraph);
  }

  private static int depth(Xml element, String attribute) {
    return Units.clamp(element.integer(attribute, 1), 1, ListCounters.LEVELS) - 1;
  }

  Paragraph labelled(Paragraph text, Xml paragraph, OdfStyle style, @Nullable Item item) {
    if (item == null) {
      if (!paragraph.is("text:h") || paragraph.flag("text:is-list-header", false)) {
        return text;
      }
      var level = new Level("", depth(paragraph, "text:outline-level"), headings);
      return labelled(text, styles.definition("text:outline-style", ""), level, paragraph, style);
    }
    if (item.labelled) {
      return text;
    }
    item.labelled = true;
    String name =
        item.level.styleName().isEmpty()
            ? style.attribute("style:list-style-name")
            : item.level.styleName();
    Xml definition =
        styles
            .definition("text:list-style", name)
            .or(Xml.inherited(style.properties("graphic"), "text:list-style"));
    return labelled(text, definition, item.level, item.entry, style);
  }

  private Paragraph labelled(
      Paragraph text, Xml definition, Level level, Xml entry, OdfStyle style) {
    Xml own = level(definition, level.depth());
    if (!own.name().endsWith("-number") && !own.is("text:outline-level-style")) {
      level.counters().restartFrom(level.depth() + 1);
      return ListCounters.labelled(text, level.depth(), FormattedRun.plain(""));
    }
    if (entry.has("text:start-value")) {
      level.counters().restartFrom(level.depth());
    }
    level
        .counters()
        .next(level.depth(), entry.integer("text:start-value", own.integer("text:start-value", 1)));
    var numbers = new StringJoiner(".", own.get("style:num-prefix"), own.get("style:num-suffix"));
    for (int depth = Math.max(0, level.depth() - depth(own, "text:display-levels"));
        depth <= level.depth();
        depth++) {
      Xml named = level(definition, depth);
      if (named.has("style:num-format")) {
        numbers.add(
            ListCounters.spell(
                level.counters().current(depth, named.integer("text:start-value", 1)),
                named.get("style:num-format")));
      }
    }
    String label = numbers.toString();
    return label.isBlank()
        ? text
        : ListCounters.labelled(
            text, level.depth(), styles.run(label, styles.of(own, "text", "text").over(style)));
  }

  private static Xml level(Xml definition, int depth) {
    return Xml.first(definition.children(), each -> each.integer("text:level", 0) == depth + 1);
  }
}
