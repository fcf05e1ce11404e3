package dev.lazaret.worker.word;

import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.ListCounters;
import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts list items and numbered headings, and writes their labels. */
final class DocxNumbering {
  private static final Pattern PLACEHOLDER = Pattern.compile("%([1-9])");
  private static final Map<String, String> FIRST_NUMBERS =
      Map.of("lowerLetter", "a", "upperLetter", "A", "lowerRoman", "i", "upperRoman", "I");

  /** A label, with the definition of its level. */
  record Label(String text, int depth, Xml level) {}

  private final DocxStyles styles;
  private final Map<String, Xml> lists = new HashMap<>();
  private final Map<String, Xml> definitions = new HashMap<>();
  private final Map<Xml, ListCounters> counters = new HashMap<>();
  private final Set<Xml> restarted = new HashSet<>();

  DocxNumbering(Xml root, DocxStyles styles) {
    this.styles = styles;
    root.children("w:num").forEach(list -> lists.put(list.get("numId"), list));
    root.children("w:abstractNum")
        .forEach(each -> definitions.put(each.get("abstractNumId"), each));
  }

  /** Counts the paragraph with these properties; null if it is in no list. */
  @Nullable Label next(List<Xml> paragraphProperties) {
    List<Xml> chain = DocxStyles.properties(paragraphProperties, "w:numPr");
    Xml list = lists.get(Xml.inherited(chain, "w:numId").val());
    if (list == null) {
      return null;
    }
    int depth = Units.clamp(Xml.inherited(chain, "w:ilvl").integer("val", 0), 0, 8);
    Xml level = level(list, depth);
    String format = level.child("w:numFmt").val();
    ListCounters numbers = counters.computeIfAbsent(definition(list), key -> new ListCounters());
    Xml restart = at(list.children("w:lvlOverride"), depth).child("w:startOverride");
    if (restart.exists() && restarted.add(restart)) {
      numbers.restartFrom(depth);
    }
    numbers.next(depth, restart.or(level.child("w:start")).integer("val", 0));
    String pattern = level.child("w:lvlText").val();
    String text =
        PLACEHOLDER
            .matcher(pattern.substring(0, Math.min(pattern.length(), 255)))
            .replaceAll(
                found -> {
                  int index = Integer.parseInt(found.group(1)) - 1;
                  Xml named = level(list, index);
                  String one =
                      level.child("w:isLgl").isOn()
                          ? "1"
                          : FIRST_NUMBERS.getOrDefault(named.child("w:numFmt").val(), "1");
                  return format.equals("none")
                      ? ""
                      : ListCounters.spell(
                          numbers.current(index, named.child("w:start").integer("val", 0)), one);
                });
    return format.equals("none") && text.isBlank() ? null : new Label(text, depth, level);
  }

  private Xml definition(Xml list) {
    Xml definition = definitions.getOrDefault(list.child("w:abstractNumId").val(), Xml.NONE);
    if (!definition.child("w:numStyleLink").exists()) {
      return definition;
    }
    List<Xml> style = styles.chain(definition.child("w:numStyleLink").val(), "numbering");
    Xml linked =
        lists.getOrDefault(Xml.inherited(style, "w:pPr").at("w:numPr", "w:numId").val(), Xml.NONE);
    return definitions.getOrDefault(linked.child("w:abstractNumId").val(), Xml.NONE);
  }

  private Xml level(Xml list, int depth) {
    return at(list.children("w:lvlOverride"), depth)
        .child("w:lvl")
        .or(at(definition(list).children("w:lvl"), depth));
  }

  private static Xml at(List<Xml> levels, int depth) {
    return Xml.first(levels, level -> level.integer("ilvl", 0) == depth);
  }
}
