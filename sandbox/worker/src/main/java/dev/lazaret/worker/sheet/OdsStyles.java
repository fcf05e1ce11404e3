package dev.lazaret.worker.sheet;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.opendocument.OdfStyle;
import dev.lazaret.worker.opendocument.OdfStyles;
import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The formatting of an OpenDocument spreadsheet's cells, and its conditional formats. */
final class OdsStyles {
  private static final Pattern CALL = Pattern.compile("(?s)(?:\\w+:)?([a-z-]+)\\((.*)\\)");
  private static final Pattern COMPARISON =
      Pattern.compile("(?s)(?:\\w+:)?(?:cell-content\\(\\))?\\s*(!=|[<>=]{1,2})(.+)");

  private record Key(OdfStyle style, OdsFormats.Section section) {}

  final OdfStyles styles;
  private final OdsFormats formats;
  private final Map<Key, CellFormatting> looks = new HashMap<>();
  private final Map<OdfStyle, List<ConditionalFormat>> conditions = new HashMap<>();

  OdsStyles(OdfStyles styles) {
    this.styles = styles;
    formats = new OdsFormats(styles);
  }

  OdfStyle style(String name) {
    return styles
        .named("table-cell", name.isEmpty() ? "Default" : name)
        .over(styles.defaults("table-cell"));
  }

  CellFormatting look(OdfStyle style) {
    return look(style, Double.NaN, "");
  }

  /** Returns the formatting for a value of that type. The value is NaN for text. */
  CellFormatting look(OdfStyle style, double value, String type) {
    OdsFormats.Section section =
        formats.section(style.attribute("style:data-style-name"), value, type);
    return looks.computeIfAbsent(
        new Key(style, section),
        key -> {
          TextAppearance ink = styles.run("", style).ink();
          boolean shrinks =
              style.get("table-cell", "style:shrink-to-fit").equals("true")
                  && !style.get("table-cell", "fo:wrap-option").equals("wrap");
          boolean masked =
              style.get("table-cell", "style:cell-protect").equals("hidden-and-protected");
          return new CellFormatting(
              section.colour() == null ? ink : ink.withPaint(OfficeFill.of(section.colour())),
              styles.background(style, "table-cell"),
              masked ? CellNumberFormat.BLANK : section.format(),
              shrinks);
        });
  }

  /** Returns the rules in a cell's style. The first that holds wins. */
  List<ConditionalFormat> conditions(OdfStyle style) {
    return conditions.computeIfAbsent(
        style,
        key ->
            style.chain().stream()
                .limit(1)
                .flatMap(own -> own.children("style:map").stream())
                .map(
                    map ->
                        condition(
                            map.get("style:condition"),
                            map.get("style:apply-style-name"),
                            map.get("style:base-cell-address")))
                .toList());
  }

  /** Adds the rules of a {@code calcext:conditional-format}. */
  void addConditions(Xml range, Worksheet sheet) {
    for (Xml rule : range.children()) {
      ConditionalFormat format;
      if (rule.has("calcext:apply-style-name") || rule.has("calcext:style")) {
        format =
            condition(
                rule.get("calcext:value"),
                rule.get("calcext:apply-style-name") + rule.get("calcext:style"),
                rule.get("calcext:base-cell-address"));
      } else {
        List<Colour> scale =
            rule.children().stream()
                .map(stop -> Units.colour(stop.get("calcext:color")))
                .filter(Objects::nonNull)
                .toList();
        format =
            new ConditionalFormat(
                Formula.parse("ISNUMBER(_)", 0, 0),
                0,
                false,
                null,
                scale.isEmpty() ? null : OfficeFill.of(scale),
                rule.flag("calcext:show-value", true) ? null : CellNumberFormat.BLANK,
                false);
      }
      areas(range.get("calcext:target-range-address"))
          .forEach(area -> sheet.conditions.add(new Worksheet.Over<>(area, format)));
    }
  }

  private ConditionalFormat condition(String condition, String styleName, String baseCell) {
    CellRange base = areas(baseCell).stream().findFirst().orElse(CellRange.cell(0, 0));
    // What the style only has from "Default" does not override the cell's own formatting.
    OdfStyle style = styles.named("table-cell", styleName).without("Default");
    OfficeFill fill = styles.background(style, "table-cell");
    String data = style.attribute("style:data-style-name");
    TextAppearance ink = styles.run("", style).ink();
    CellNumberFormat format =
        !Legibility.largeEnough(ink.points())
            ? CellNumberFormat.BLANK
            : data.isEmpty() ? null : formats.whole(data);
    String formula = test(condition).replaceAll("\\[\\.([$\\w]+)(:?)\\.?([$\\w]*)]", "$1$2$3");
    return new ConditionalFormat(
        Formula.parse(formula, base.top(), base.left()),
        0,
        true,
        ink.paint(),
        fill.equals(OfficeFill.NONE) ? null : fill,
        format,
        ink.style().struck());
  }

  private static String test(String condition) {
    Matcher comparison = COMPARISON.matcher(condition);
    if (comparison.matches()) {
      return "_" + comparison.group(1).replace("!=", "<>") + "(" + comparison.group(2) + ")";
    }
    Matcher call = CALL.matcher(condition);
    if (!call.matches()) {
      return "";
    }
    String arguments = call.group(2);
    return switch (call.group(1).replace("cell-content-is-", "")) {
      case "formula-is", "is-true-formula" -> arguments;
      case "between" -> "AND(_>=MIN(%1$s),_<=MAX(%1$s))".formatted(arguments);
      case "not-between" -> "OR(_<MIN(%1$s),_>MAX(%1$s))".formatted(arguments);
      case "contains-text" -> "ISNUMBER(SEARCH(%s,_))".formatted(arguments);
      case "not-contains-text" -> "ISERROR(SEARCH(%s,_))".formatted(arguments);
      case "begins-with" -> "LEFT(_,LEN(%1$s))=%1$s".formatted(arguments);
      case "ends-with" -> "RIGHT(_,LEN(%1$s))=%1$s".formatted(arguments);
      default -> "";
    };
  }

  /** Returns the areas in a list such as "Sheet1.A1:Sheet1.B2 'Other one'.C3". */
  static List<CellRange> areas(String addresses) {
    return CellRange.parse(
        addresses.replaceAll("'[^']*+'", "").replaceAll("(?<![^\\s:])[^\\s:.]*+\\.", ""));
  }
}
