package dev.lazaret.worker.css;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** The styles that attributes such as {@code bgcolor} and SVG's {@code fill} stand for. */
final class Hints {
  private static final Set<String> SVG_ATTRIBUTES =
      Set.of(
          ("display visibility opacity color fill fill-opacity stroke stroke-width stroke-opacity"
                  + " font-size font-size-adjust font-family letter-spacing word-spacing filter"
                  + " direction text-anchor clip-path mask overflow stop-color stop-opacity")
              .split(" "));
  private static final Set<String> PAINTED =
      Set.of("body", "table", "thead", "tbody", "tfoot", "tr", "td", "th", "marquee");
  private static final Set<String> SIZED =
      Set.of(
          "img", "table", "td", "th", "tr", "col", "iframe", "video", "canvas", "object", "embed",
          "marquee", "hr");
  private static final String[] FONT_SIZES = {
    "x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"
  };
  private static final Pattern DIMENSION = Pattern.compile("\\s*(\\d{1,9}(?:\\.\\d+)?)(%?)");
  private static final Pattern FONT_SIZE = Pattern.compile("\\s*([+-]?)(\\d{1,9})");

  private Hints() {}

  /** Values by property name. */
  static Map<String, String> of(Element element, String linkColour) {
    if (element.attributesSize() == 0) {
      return Map.of();
    }
    Map<String, String> hints = new LinkedHashMap<>();
    String namespace = element.tag().namespace();
    for (Attribute attribute : element.attributes()) {
      String name = attribute.getKey();
      String value = attribute.getValue();
      if (namespace.equals(Parser.NamespaceSvg)) {
        boolean size = element.nameIs("svg") && name.matches("width|height");
        hints.put(size || SVG_ATTRIBUTES.contains(name) ? name : "", value);
      } else if (namespace.equals(Parser.NamespaceMathml)) {
        hints.put(
            Map.of(
                    "mathcolor",
                    "color",
                    "mathbackground",
                    "background-color",
                    "mathsize",
                    "font-size")
                .getOrDefault(name, ""),
            value);
      } else {
        html(element.normalName(), name, value, hints);
      }
    }
    if (element.nameIs("a") && element.hasAttr("href")) {
      hints.put("color", colour(linkColour));
    }
    hints.remove("");
    hints.values().removeIf(String::isEmpty);
    return hints;
  }

  private static void html(String tag, String name, String value, Map<String, String> hints) {
    switch (name) {
      case "bgcolor" -> hints.put(PAINTED.contains(tag) ? "background-color" : "", colour(value));
      case "background" ->
          hints.put(
              PAINTED.contains(tag) && !value.isBlank() ? "background-image" : "",
              "url(\"" + value.replaceAll("[\"\\\\\\n]", "") + "\")");
      case "text" -> hints.put(tag.equals("body") ? "color" : "", colour(value));
      case "color" -> hints.put(tag.equals("font") ? "color" : "", colour(value));
      case "face" -> hints.put(tag.equals("font") ? "font-family" : "", value);
      case "size" -> hints.put(tag.equals("font") ? "font-size" : "", fontSize(value));
      case "nowrap" -> hints.put(tag.matches("t[dh]") ? "white-space" : "", "nowrap");
      case "width", "height" -> {
        Matcher number = DIMENSION.matcher(value);
        if (SIZED.contains(tag) && number.lookingAt()) {
          hints.put(name, number.group(1) + (number.group(2).isEmpty() ? "px" : "%"));
        }
      }
      case "cellspacing" ->
          hints.put(
              tag.equals("table") ? "border-spacing" : "",
              value.matches("\\d+") ? value + "px" : value);
      case "valign" ->
          hints.put(tag.matches("t([dhr]|head|body|foot)") ? "vertical-align" : "", value);
      case "align" -> {
        boolean floats = tag.matches("img|table|iframe|object");
        hints.put(floats ? "float" : "text-align", value);
      }
      default -> {}
    }
  }

  private static String fontSize(String value) {
    Matcher number = FONT_SIZE.matcher(value);
    if (!number.lookingAt()) {
      return "";
    }
    int size =
        Integer.parseInt(number.group(1) + number.group(2)) + (number.group(1).isEmpty() ? 0 : 3);
    return FONT_SIZES[Math.max(1, Math.min(FONT_SIZES.length, size)) - 1];
  }

  /** HTML's rules for legacy colours, under which nearly any text is one. */
  private static String colour(String attribute) {
    String value = Term.lower(attribute.strip());
    if (value.isEmpty() || value.equals("transparent")) {
      return "";
    } else if (NamedColours.get(value) != null || value.matches("#\\p{XDigit}{3}")) {
      return value;
    }
    String digits =
        value
            .substring(0, Math.min(128, value.length()))
            .replaceFirst("^#", "")
            .replaceAll("\\P{XDigit}", "0");
    int length = Math.max(1, (digits.length() + 2) / 3);
    String padded = digits + "0".repeat(3 * length - digits.length());
    int skip = Math.max(0, length - 8);
    while (length - skip > 2
        && padded.charAt(skip) == '0'
        && padded.charAt(length + skip) == '0'
        && padded.charAt(2 * length + skip) == '0') {
      skip++;
    }
    var hex = new StringBuilder("#");
    for (int start = skip; start < padded.length(); start += length) {
      hex.append(length == 1 ? "0" : "").append(padded, start, start + Math.min(2, length));
    }
    return hex.toString();
  }
}
