package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Omitted;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import dev.lazaret.worker.office.PointTable;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A chart as its titles and a table of what it plots, and a formula as a line. Other objects are
 * not opened.
 */
final class EmbeddedObjects {
  private static final Pattern OWN_COLUMN =
      Pattern.compile("local-table\\.\\$?([A-Z])\\$?2(?::\\.\\$?\\1\\$?\\d+)?");

  /** Each series costs a pass over the table, and spreadsheets allow no more. */
  private static final int MAX_SERIES = 255;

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
            ? OfficeContent.paragraph(OdfFormula.text(root))
            : new Omitted(RemovalRule.EMBEDDED_OBJECT, "", reference.get("xlink:href")));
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
    boolean points =
        chart.find("chart:domain").exists() && chart.all("chart:series").size() <= MAX_SERIES;
    List<PointTable.Series> series = points ? pointSeries(legend) : List.of();
    contents.add(series.isEmpty() ? table(axis, legend) : PointTable.of(series));
    return new OfficeContent.Group(contents, styles.background(style(chart), "graphic"), null);
  }

  /** Returns the series of a scatter or bubble chart; none if their values are not in columns. */
  private List<PointTable.Series> pointSeries(Xml legend) {
    List<List<Xml>> rows =
        TextTable.parts(chart.child("table:table"), "table-row").stream()
            .map(row -> row.children("table:table-cell"))
            .toList();
    boolean bubbles = chart.get("chart:class").equals("chart:bubble");
    var found = new ArrayList<PointTable.Series>();
    int x = -1;
    for (Xml series : chart.all("chart:series")) {
      int values = column(rows, series.get("chart:values-cell-range-address"));
      int[] domains =
          series.children("chart:domain").stream()
              .mapToInt(domain -> column(rows, domain.get("table:cell-range-address")))
              .toArray();
      if (values < 0
          || (bubbles && domains.length == 0)
          || Arrays.stream(domains).anyMatch(column -> column < 0)) {
        return List.of();
      }
      // A bubble's values are its sizes, and its domains y and x. A missing x is the last series'.
      x = domains.length > (bubbles ? 1 : 0) ? domains[domains.length - 1] : x;
      String name =
          values < rows.get(0).size() ? rows.get(0).get(values).child("text:p").text() : "";
      found.add(
          new PointTable.Series(
              label(name, legend),
              numbers(rows, x),
              numbers(rows, bubbles ? domains[0] : values),
              numbers(rows, bubbles ? values : -1)));
    }
    return found;
  }

  /**
   * A range names a column of the chart's own table, or the cells that a column was copied from.
   */
  private static int column(List<List<Xml>> rows, String range) {
    Matcher own = OWN_COLUMN.matcher(range);
    if (rows.size() < 2 || range.isEmpty()) {
      return -1;
    } else if (own.matches()) {
      return own.group(1).charAt(0) - 'A';
    }
    return rows.get(1).stream().map(cell -> cell.find("svg:desc").text()).toList().indexOf(range);
  }

  private static Map<Integer, String> numbers(List<List<Xml>> rows, int column) {
    var numbers = new HashMap<Integer, String>();
    for (int row = 1; row < rows.size() && column >= 0; row++) {
      List<Xml> cells = rows.get(row);
      double number =
          column < cells.size() ? cells.get(column).number("office:value", Double.NaN) : Double.NaN;
      if (!Double.isNaN(number)) {
        numbers.put(row - 1, CellNumberFormat.GENERAL.show(number, false).text());
      }
    }
    return numbers;
  }

  private OfficeContent table(Xml axis, Xml legend) {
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
    return new OfficeContent.Table(rows, true);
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
