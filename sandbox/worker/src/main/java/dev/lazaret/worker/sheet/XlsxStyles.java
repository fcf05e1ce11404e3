package dev.lazaret.worker.sheet;

import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.ColourTransforms;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OoxmlPart;
import dev.lazaret.worker.office.Palette;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A workbook's cell formats, colours and shared strings. */
final class XlsxStyles {
  /** Theme colours by the numbers that cells use. */
  private static final List<String> THEME_COLOURS =
      List.of(
          "lt1",
          "dk1",
          "lt2",
          "dk2",
          "accent1",
          "accent2",
          "accent3",
          "accent4",
          "accent5",
          "accent6",
          "hlink",
          "folHlink");

  /** The share of the foreground in each pattern; in the others it is about a third. */
  private static final Map<String, Double> PATTERNS =
      Map.of(
          "solid", 1.0, "darkGray", 0.75, "mediumGray", 0.5, "gray125", 0.125, "gray0625", 0.0625);

  /** The "window background" among the numbered colours. */
  private static final int SYSTEM_BACKGROUND = 65;

  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  final Theme theme;

  private final Xml root;
  private final Map<Integer, CellNumberFormat> formats = new HashMap<>();
  private final List<CellFormatting> looks = new ArrayList<>();
  private final List<List<FormattedRun>> strings = new ArrayList<>();

  XlsxStyles(OoxmlPart workbook) {
    theme = new Theme(workbook.first("theme"), role -> "");
    root = workbook.first("styles").xml();
    root.child("x:numFmts")
        .children()
        .forEach(
            each ->
                formats.put(
                    each.integer("numFmtId", -1), CellNumberFormat.of(each.get("formatCode"))));
    for (Xml format : root.child("x:cellXfs").children("x:xf")) {
      TextAppearance ink = ink(root.child("x:fonts").nth(format.integer("fontId", 0)));
      Xml alignment = format.child("x:alignment");
      looks.add(
          new CellFormatting(
              ink.paint() == null ? ink.withPaint(OfficeFill.BLACK) : ink,
              fill(root.child("x:fills").nth(format.integer("fillId", 0))),
              formats.computeIfAbsent(format.integer("numFmtId", 0), CellNumberFormat::builtIn),
              alignment.flag("shrinkToFit", false) && !alignment.flag("wrapText", false)));
    }
    workbook.first("sharedStrings").stream(
        element -> element.is("x:si") && strings.add(runs(element)));
  }

  CellFormatting look(int index) {
    return index >= 0 && index < looks.size() ? looks.get(index) : CellFormatting.PLAIN;
  }

  List<FormattedRun> sharedString(int index) {
    return index >= 0 && index < strings.size() ? strings.get(index) : List.of();
  }

  /** Returns a string's runs, without the phonetic guides. */
  List<FormattedRun> runs(Xml string) {
    var runs = new ArrayList<FormattedRun>();
    for (Xml child : string.children()) {
      if (child.is("x:t")) {
        runs.add(FormattedRun.plain(unescaped(child.text())));
      } else if (child.is("x:r")) {
        Xml font = child.child("x:rPr");
        runs.add(
            FormattedRun.of(
                unescaped(child.child("x:t").text()),
                font.exists() ? ink(font) : TextAppearance.PLAIN));
      }
    }
    return List.copyOf(runs);
  }

  static String unescaped(String text) {
    if (!text.contains("_x")) {
      return text;
    }
    return ESCAPE
        .matcher(text)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
        .replace("\r", "");
  }

  private TextAppearance ink(Xml font) {
    Xml colour = font.child("x:color");
    OfficeFill paint = colour.exists() ? OfficeFill.of(colour(colour, Colour.BLACK)) : null;
    return new TextAppearance(
        paint,
        font.child("x:sz").number("val", 11),
        1,
        font.child("x:name").or(font.child("x:rFont")).val(),
        SpanStyle.of(
            TextAppearance.shift(font.child("x:vertAlign").val(), 0),
            font.child("x:strike").isOn()),
        font.child("x:b").isOn());
  }

  private OfficeFill fill(Xml fill) {
    if (fill.child("x:gradientFill").exists()) {
      return scale(fill);
    }
    Xml pattern = fill.child("x:patternFill");
    String type = pattern.get("patternType");
    if (type.isEmpty() || type.equals("none")) {
      return OfficeFill.NONE;
    }
    return OfficeFill.pattern(
        colour(pattern.child("x:fgColor"), Colour.BLACK),
        PATTERNS.getOrDefault(type, 0.33),
        colour(pattern.child("x:bgColor"), Colour.WHITE));
  }

  private OfficeFill scale(Xml stops) {
    return OfficeFill.of(
        stops.all("x:color").stream().map(stop -> colour(stop, Colour.WHITE)).toList());
  }

  private Colour colour(Xml element, Colour automatic) {
    Colour colour = Units.colour(element.get("rgb"));
    int themed = element.integer("theme", -1);
    int index = element.integer("indexed", -1);
    if (themed >= 0 && themed < THEME_COLOURS.size()) {
      colour = theme.named(THEME_COLOURS.get(themed));
    } else if (colour == null && index >= 0) {
      colour = Units.colour(root.at("x:colors", "x:indexedColors").nth(index).get("rgb"));
      colour =
          index == SYSTEM_BACKGROUND
              ? Colour.WHITE
              : colour != null ? colour : Palette.usual(index);
    }
    return colour == null ? automatic : ColourTransforms.tinted(colour, element.number("tint", 0));
  }

  /**
   * Returns a {@code cfRule}, of the main schema or of Excel 2010's, whose formulas are written for
   * the area's first cell.
   */
  ConditionalFormat condition(Xml rule, CellRange area) {
    Xml format = rule.local("dxf").or(root.child("x:dxfs").nth(rule.integer("dxfId", -1)));
    Xml pattern = format.at("x:fill", "x:patternFill");
    OfficeFill fill = format.child("x:fill").exists() ? fill(format.child("x:fill")) : null;
    // Here, unlike in a cell's format, a solid fill has the background colour.
    if (pattern.exists() && pattern.get("patternType").matches("|solid")) {
      fill =
          OfficeFill.of(
              colour(pattern.child("x:bgColor").or(pattern.child("x:fgColor")), Colour.WHITE));
    }
    fill = rule.child("x:colorScale").exists() ? scale(rule) : fill;
    CellNumberFormat numbers =
        format.child("x:numFmt").exists()
            ? CellNumberFormat.of(format.child("x:numFmt").get("formatCode"))
            : null;
    if (!rule.local("iconSet").or(rule.local("dataBar")).flag("showValue", true)) {
      numbers = CellNumberFormat.BLANK;
    }
    List<String> formulas =
        rule.children().stream()
            .filter(each -> each.localName().matches("formula|f"))
            .map(Xml::text)
            .toList();
    String first = formulas.isEmpty() ? "" : formulas.get(0);
    String test =
        switch (rule.get("type")) {
          case "cellIs" ->
              ConditionalFormat.comparison(
                  rule.get("operator"), first, formulas.size() > 1 ? formulas.get(1) : first);
          case "colorScale", "iconSet", "dataBar" -> "ISNUMBER(_)";
          default -> first;
        };
    return new ConditionalFormat(
        Formula.parse(test, area.top(), area.left()),
        rule.integer("priority", 0),
        rule.flag("stopIfTrue", false),
        ink(format.child("x:font")).paint(),
        fill,
        numbers,
        ink(format.child("x:font")).style().struck());
  }
}
