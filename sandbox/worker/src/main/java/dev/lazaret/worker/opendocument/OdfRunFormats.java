package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a style's text properties into the ink and the ground of a run. */
final class OdfRunFormats {
  private static final String TEXT = "text";
  private static final Pattern ASIAN =
      Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}]");
  private static final Pattern COMPLEX = Pattern.compile("[\\u0590-\\u109f]");

  /** A style, for the letters whose properties have that suffix. */
  private record Key(OdfStyle style, String script) {}

  private final OdfStyles styles;
  private final Map<Key, FormattedRun> known = new HashMap<>();

  OdfRunFormats(OdfStyles styles) {
    this.styles = styles;
  }

  FormattedRun run(String text, OdfStyle style) {
    FormattedRun look = look(style, "");
    // Asian and right-to-left letters have sizes of their own. The smallest decides.
    for (String script : List.of("-asian", "-complex")) {
      FormattedRun other = look(style, script);
      if (!Legibility.largeEnough(other.ink().points())
          && (script.equals("-asian") ? ASIAN : COMPLEX).matcher(text).find()) {
        look = other;
      }
    }
    return look.withText(text);
  }

  private FormattedRun look(OdfStyle style, String script) {
    return known.computeIfAbsent(
        new Key(style, script),
        key -> {
          String[] position = style.get(TEXT, "style:text-position").split("\\s+", -1);
          double points =
              points(style, script) * (position.length > 1 ? Units.share(position[1], 100, 1) : 1);
          double width =
              TextAppearance.width(
                  points,
                  Units.share(style.get(TEXT, "style:text-scale"), 100, 1),
                  style.length(TEXT, "fo:letter-spacing", 0));
          Colour ground = Units.colour(style.get(TEXT, "fo:background-color"));
          String display = style.get(TEXT, "text:display");
          return FormattedRun.of(
                  "",
                  new TextAppearance(
                      paint(style),
                      points,
                      width,
                      font(style),
                      spanStyle(style, position),
                      style.get(TEXT, "fo:font-weight").matches("bold|[6-9]00")))
              .on(ground == null ? OfficeFill.NONE : OfficeFill.of(ground))
              .hiddenBy(
                  HiddenReason.whenShifted(
                      points(style, script) * Units.share(position[0], 100, 0)))
              .hiddenIf(
                  display.matches("none|condition"),
                  RemovalRule.HIDDEN_RUN,
                  "text:display " + display);
        });
  }

  /** The position is how far the letters are raised, and then their size, both as percentages. */
  private static SpanStyle spanStyle(OdfStyle style, String[] position) {
    double raised = Units.share(position[0], 100, 0);
    boolean smaller = position.length > 1 && Units.share(position[1], 100, 1) < 1;
    int shift =
        switch (position[0]) {
          case "super" -> 1;
          case "sub" -> -1;
          default -> smaller ? (int) Math.signum(raised) : TextAppearance.shift(raised);
        };
    // An editor writes only the one of these two that differs from the style around it.
    String kind = "style:text-line-through-type";
    String dashes = "style:text-line-through-style";
    Xml line = Xml.first(style.properties(TEXT), each -> each.has(kind) || each.has(dashes));
    boolean struck =
        line.exists() && !line.get(kind).equals("none") && !line.get(dashes).equals("none");
    return SpanStyle.of(shift, struck);
  }

  private static double points(OdfStyle style, String script) {
    double factor = 1;
    double offset = 0;
    for (Xml properties : style.properties(TEXT)) {
      String size =
          properties.get(script.isEmpty() ? "fo:font-size" : "style:font-size" + script).strip();
      if (size.endsWith("%")) {
        factor *= Units.share(size, 100, 1);
      } else if (!size.isEmpty()) {
        return offset + factor * Units.length(size, 1, 12);
      } else {
        offset += factor * Units.length(properties.get("style:font-size-rel" + script), 1, 0);
      }
    }
    return offset + factor * 12;
  }

  private static @Nullable OfficeFill paint(OdfStyle style) {
    double opacity = Units.share(style.get(TEXT, "loext:opacity"), 100, 1);
    for (Xml properties : style.properties(TEXT)) {
      Colour colour = Units.colour(properties.get("fo:color"));
      if (properties.flag("style:use-window-font-color", false)) {
        break;
      }
      if (colour != null) {
        // LibreOffice writes an opacity of 0 beside the automatic colour, where it means nothing.
        boolean automatic =
            Xml.having(style.properties(TEXT), "loext:opacity")
                .flag("style:use-window-font-color", false);
        return OfficeFill.of(colour).faded(automatic ? 1 : opacity);
      }
    }
    return null;
  }

  private String font(OdfStyle style) {
    for (Xml properties : style.properties(TEXT)) {
      String name = properties.get("style:font-name");
      String family =
          name.isEmpty()
              ? properties.get("fo:font-family")
              : styles.definition("style:font-face", name).get("svg:font-family");
      if (!family.isEmpty() || !name.isEmpty()) {
        return (family.isEmpty() ? name : family).replace("'", "");
      }
    }
    return "";
  }
}
