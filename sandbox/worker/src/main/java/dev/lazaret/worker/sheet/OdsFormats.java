package dev.lazaret.worker.sheet;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.opendocument.OdfStyles;
import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** OpenDocument's number styles, rewritten as format codes. */
final class OdsFormats {
  private static final Pattern CONDITION = Pattern.compile("value\\(\\)\\s*(!=|[<>=]{1,2})(.+)");
  private static final int MAX_DIGITS = 20;
  private static final Section GENERAL = new Section(CellNumberFormat.GENERAL, null);

  /** The part of a style that applies to some value. */
  record Section(CellNumberFormat format, @Nullable Colour colour) {}

  private final OdfStyles styles;
  private final Map<String, Section> sections = new HashMap<>();

  OdsFormats(OdfStyles styles) {
    this.styles = styles;
  }

  /** Returns the section of the named style for a value of that type, which is NaN for text. */
  Section section(String name, double value, String type) {
    Xml style = styles.definition("data", name);
    boolean text = Double.isNaN(value);
    List<Xml> maps = text ? List.of() : style.children("style:map");
    Xml chosen =
        maps.stream()
            .filter(map -> accepts(map.get("style:condition"), value))
            .findFirst()
            .map(map -> styles.definition("data", map.get("style:apply-style-name")))
            .orElse(style);
    if (!chosen.exists() || text != chosen.is("number:text-style")) {
      return text
          ? GENERAL
          : sections.computeIfAbsent(
              type, key -> new Section(CellNumberFormat.of(usual(type)), null));
    }
    // Where a style has sections, the one for negative numbers writes its own sign.
    boolean signed = !maps.isEmpty();
    return sections.computeIfAbsent(
        signed + " " + chosen.get("style:name"),
        key -> {
          String code = code(chosen);
          return new Section(
              CellNumberFormat.of(text ? ";;;" + code : signed ? code + ";" + code : code),
              Units.colour(chosen.child("style:text-properties").get("fo:color")));
        });
  }

  /** Returns the named style's sections for positive numbers and for text, as one format. */
  CellNumberFormat whole(String name) {
    String numbers = section(name, 1, "").format().code().split(";", -1)[0];
    Xml style = styles.definition("data", name);
    return CellNumberFormat.of(
        style.is("number:text-style")
            ? String.join(";", numbers, numbers, numbers, code(style))
            : numbers);
  }

  private static String usual(String type) {
    return switch (type) {
      case "date" -> "yyyy-mm-dd";
      case "time" -> "[hh]:mm:ss";
      case "percentage" -> "0.00%";
      default -> "General";
    };
  }

  private static boolean accepts(String condition, double value) {
    Matcher parts = CONDITION.matcher(condition);
    return parts.matches()
        && FormulaValues.truth(
            FormulaValues.operate(
                parts.group(1).replace("!=", "<>"), value, Units.number(parts.group(2), 0)));
  }

  private static String code(Xml style) {
    return style.children().stream()
        .map(part -> code(part, style))
        .collect(Collectors.joining("", "\"\"", ""));
  }

  private static String code(Xml part, Xml style) {
    boolean full = part.get("number:style").equals("long");
    return switch (part.localName()) {
      case "text", "currency-symbol" -> {
        String literal = "\"" + part.text().replace("\"", "\"\\\"\"") + "\"";
        yield style.is("number:percentage-style") ? literal.replace("%", "\"%\"") : literal;
      }
      case "number" ->
          part.has("number:decimal-places")
                  || part.has("number:grouping")
                  || part.integer("number:min-integer-digits", 1) > 1
              ? number(part)
                  + ","
                      .repeat(
                          (int)
                              Math.round(
                                  Math.log10(Math.max(1, part.number("number:display-factor", 1)))
                                      / 3))
              : "General";
      case "scientific-number" -> number(part) + "E+00";
      case "fraction" ->
          "# ?/" + "?".repeat(Units.clamp(part.integer("number:min-denominator-digits", 1), 1, 4));
      case "text-content" -> "@";
      case "boolean" -> "General";
      case "era" ->
          switch (part.get("number:calendar")) {
            case "gengou" -> full ? "ggg" : "g";
            case "ROC" -> full ? "ggg" : "gg";
            default -> "";
          };
      case "year" ->
          switch (part.get("number:calendar")) {
            case "gengou" -> full ? "[$-411]ee" : "[$-411]e";
            case "ROC" -> "[$-404]e";
            case "buddhist" -> full ? "bbbb" : "bb";
            default -> full ? "yyyy" : "yy";
          };
      case "month" -> (part.flag("number:textual", false) ? "mm" : "") + (full ? "mm" : "m");
      case "day" -> full ? "dd" : "d";
      case "day-of-week" -> full ? "dddd" : "ddd";
      case "hours" ->
          (style.flag("number:truncate-on-overflow", true) ? "%s" : "[%s]")
              .formatted(full ? "hh" : "h");
      case "minutes" -> full ? "mm" : "m";
      case "seconds" -> (full ? "ss" : "s") + decimals(part);
      case "am-pm" -> "AM/PM";
      default -> "";
    };
  }

  private static String number(Xml part) {
    return (part.flag("number:grouping", false) ? "#,##" : "#")
        + "0".repeat(digits(part, "number:min-integer-digits", 1))
        + decimals(part);
  }

  private static String decimals(Xml part) {
    int most = digits(part, "number:decimal-places", 0);
    int least = Math.min(most, digits(part, "number:min-decimal-places", most));
    return most == 0 ? "" : "." + "0".repeat(least) + "#".repeat(most - least);
  }

  private static int digits(Xml part, String name, int absent) {
    return Units.clamp(part.integer(name, absent), 0, MAX_DIGITS);
  }
}
