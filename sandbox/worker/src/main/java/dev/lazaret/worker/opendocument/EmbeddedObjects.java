package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Omitted;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A chart as its titles and a table of what it plots, and a formula as a line. Other objects are
 * not opened.
 */
final class EmbeddedObjects {
  private final OdfStyles styles;
  private final Xml chart;

  private EmbeddedObjects(OdfStyles styles, Xml chart) {
    this.styles = styles;
    this.chart = chart;
  }

  static List<OfficeContent> read(OpenDocument document, Xml reference) {
    if (OpenDocument.pointsOutside(reference)) {
      return List.of(new Omitted(RemovalRule.EXTERNAL_REFERENCE, "", reference.get("xlink:href")));
    }
    Xml root = document.object(reference);
    Xml chart = root.at("office:body", "office:chart", "chart:chart");
    if (chart.exists()) {
      return List.of(new EmbeddedObjects(new OdfStyles(document, root, root), chart).chart());
    }
    return List.of(
        root.is("math:math")
            ? OfficeContent.paragraph(formula(root))
            : new Omitted(RemovalRule.EMBEDDED_OBJECT, "", reference.get("xlink:href")));
  }

  private static String formula(Xml element) {
    List<String> parts = element.children().stream().map(EmbeddedObjects::formula).toList();
    String sign =
        switch (element.name()) {
          case "math:mfrac" -> "/";
          case "math:msup" -> "^";
          case "math:msub" -> "_";
          default -> "";
        };
    if (!sign.isEmpty()) {
      return parts.stream()
          .map(part -> part.length() > 1 ? "(" + part + ")" : part)
          .collect(Collectors.joining(sign));
    }
    return switch (element.name()) {
      case Xml.TEXT -> element.text().strip();
      case "math:annotation", "math:annotation-xml", "math:mphantom" -> "";
      case "math:msqrt" -> "√(" + String.join("", parts) + ")";
      default ->
          element.has("mathcolor")
                  && !Legibility.standsOut(colour(element.get("mathcolor")), Colour.WHITE)
              ? ""
              : String.join("", parts);
    };
  }

  private static Colour colour(String name) {
    return Objects.requireNonNullElse(
        name.startsWith("#") ? Units.colour(name) : Theme.preset(name), Colour.BLACK);
  }

  private OfficeContent chart() {
    var contents = new ArrayList<OfficeContent>();
    for (String name : List.of("chart:title", "chart:subtitle", "chart:footer")) {
      chart.all(name).forEach(title -> contents.add(label(OdfStory.words(title), title)));
    }
    Xml axis =
        Xml.first(
            chart.all("chart:axis"),
            each ->
                each.get("chart:dimension").equals("x")
                    && !style(each).get("chart", "chart:display-label").equals("false"));
    Xml legend = chart.child("chart:legend");
    var rows = new ArrayList<List<TableCell>>();
    for (Xml row : TextTable.parts(chart.child("table:table"), "table-row")) {
      var cells = new ArrayList<TableCell>();
      for (Xml cell : row.children("table:table-cell")) {
        double number = cell.number("office:value", Double.NaN);
        String text = cell.child("text:p").text();
        OfficeContent content =
            !Double.isNaN(number)
                ? OfficeContent.paragraph(CellNumberFormat.GENERAL.show(number, false).text())
                : rows.isEmpty() == cells.isEmpty()
                    ? OfficeContent.paragraph("")
                    : label(text, rows.isEmpty() ? legend : axis.or(legend));
        cells.add(new TableCell(content, 1, 1));
      }
      rows.add(cells);
    }
    contents.add(new OfficeContent.Table(rows));
    return new OfficeContent.Group(contents, styles.background(style(chart), "graphic"), null);
  }

  private OdfStyle style(Xml element) {
    return styles.of(element, "chart", "chart");
  }

  private OfficeContent label(String text, Xml drawnBy) {
    OdfStyle style = style(drawnBy);
    return OfficeContent.chartLabel(
        text, styles.run(text, style).ink(), styles.background(style, "graphic"), drawnBy.exists());
  }
}
