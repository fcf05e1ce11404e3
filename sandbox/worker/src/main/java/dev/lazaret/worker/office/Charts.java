package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeContent.Omitted;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A chart as its titles and a table of what it plots. Names that it does not draw stay out. */
final class Charts {
  private final Theme theme;
  private final OoxmlPart part;
  private final Xml space;

  private Charts(OoxmlPart part, Theme theme) {
    this.theme = theme;
    this.part = part;
    this.space = part.xml();
  }

  static List<OfficeContent> read(OoxmlPart part, Theme theme) {
    if (!part.xml().is("c:chartSpace")) {
      return List.of(new Omitted(RemovalRule.UNSUPPORTED_PART, "", "chart " + part.name()));
    }
    return List.of(new Charts(part, theme).chart());
  }

  private OfficeContent chart() {
    Xml chart = space.child("c:chart");
    Xml plot = chart.child("c:plotArea");
    var contents = new ArrayList<>(title(chart.child("c:title")));
    Xml categoryAxis = Xml.NONE;
    for (Xml axis : plot.children()) {
      if (axis.name().endsWith("Ax")) {
        contents.addAll(title(axis.child("c:title")));
        boolean labelled =
            !axis.child("c:delete").isOn() && !axis.child("c:tickLblPos").val().equals("none");
        categoryAxis = labelled && !axis.is("c:valAx") ? axis : categoryAxis;
      }
    }
    List<Xml> series = plot.all("c:ser");
    Xml legend = chart.child("c:legend").or(plot.child("c:dTable"));
    Xml names = legend.or(labels(plot, "c:showSerName"));
    boolean titledBySeries =
        series.size() == 1
            && chart.child("c:title").exists()
            && !chart.at("c:title", "c:tx").exists();
    Xml categories = categoryAxis.or(labels(plot, "c:showCatName")).or(legend);
    Xml namedBy = titledBySeries ? chart.child("c:title") : names;
    // A scatter series beside bars or lines still has x values of its own.
    Map<Boolean, List<Xml>> byPoints =
        series.stream().collect(Collectors.partitioningBy(Charts::hasPoints));
    List<Xml> scattered = byPoints.getOrDefault(true, List.of());
    if (scattered.size() < series.size()) {
      contents.add(table(byPoints.getOrDefault(false, List.of()), namedBy, categories));
    }
    if (!scattered.isEmpty()) {
      contents.add(
          PointTable.of(scattered.stream().map(each -> pointSeries(each, namedBy)).toList()));
    }
    for (Xml anchor : part.first("chartUserShapes").xml().children()) {
      new DrawingShapes(theme, part, new DrawingShapes.Host() {})
          .read(anchor, null)
          .forEach(shape -> contents.add(shape.alone()));
    }
    return new Group(contents, theme.fillOrNone(space.child("c:spPr"), part), null);
  }

  private static boolean hasPoints(Xml series) {
    return series.child("c:yVal").exists();
  }

  private PointTable.Series pointSeries(Xml series, Xml names) {
    return new PointTable.Series(
        label(series.child("c:tx").find("c:v").text(), names),
        points(series.child("c:xVal"), true),
        points(series.child("c:yVal"), true),
        points(series.child("c:bubbleSize"), true));
  }

  private static Xml labels(Xml plot, String option) {
    return Xml.first(plot.all("c:dLbls"), each -> each.child(option).isOn());
  }

  private List<OfficeContent> title(Xml title) {
    Xml rich = title.at("c:tx", "c:rich");
    if (!rich.exists()) {
      return List.of(label(title.child("c:tx").find("c:v").text(), title));
    }
    Xml defaults = rich.find("a:pPr");
    var level = Xml.of("a:lvl1pPr", defaults.children());
    var inherited =
        new DrawingText.Inherited(
            List.of(Xml.of("a:lstStyle", List.of(level))),
            OfficeFill.UNKNOWN,
            List.of(),
            1,
            ParagraphRole.BODY);
    return List.of(
        new Group(new DrawingText(theme, part).paragraphs(rich, inherited), ground(title), null));
  }

  private OfficeFill ground(Xml element) {
    return theme.fillOrNone(element.child("c:spPr"), part);
  }

  /** Text as the legend, axis or title {@code drawnBy} draws it; hidden if there is none. */
  private OfficeContent label(String text, Xml drawnBy) {
    List<Xml> chain =
        List.of(drawnBy.child("c:txPr").find("a:defRPr"), space.child("c:txPr").find("a:defRPr"));
    // Data labels lie on the bars, whose colours we do not follow.
    OfficeFill paint = drawnBy.is("c:dLbls") ? null : theme.fill(chain.get(0), part);
    var ink = new TextAppearance(paint, Xml.having(chain, "sz").number("sz", 1000) / 100, 1, "");
    return OfficeContent.chartLabel(text, ink, ground(drawnBy), drawnBy.exists());
  }

  private OfficeContent table(List<Xml> series, Xml names, Xml categories) {
    var header = new ArrayList<>(List.of(cell(OfficeContent.paragraph(""))));
    var labels = new TreeMap<Integer, String>();
    var columns = new ArrayList<Map<Integer, String>>();
    for (Xml each : series) {
      header.add(cell(label(each.child("c:tx").find("c:v").text(), names)));
      Map<Integer, String> values = points(each.child("c:val"), true);
      Map<Integer, String> own = points(each.child("c:cat"), false);
      values.keySet().forEach(index -> labels.putIfAbsent(index, own.getOrDefault(index, "")));
      columns.add(values);
    }
    // Series that share no points would make a table far larger than the file.
    if ((long) labels.size() * columns.size() > 100_000) {
      return new Omitted(RemovalRule.UNSUPPORTED_PART, "", "a chart with too many points");
    }
    var rows = new ArrayList<List<TableCell>>(List.of(header));
    labels.forEach(
        (index, text) -> {
          boolean number = !Double.isNaN(Units.number(text, Double.NaN));
          var row =
              new ArrayList<>(
                  List.of(cell(number ? OfficeContent.paragraph(text) : label(text, categories))));
          columns.forEach(
              values -> row.add(cell(OfficeContent.paragraph(values.getOrDefault(index, "")))));
          rows.add(row);
        });
    return new OfficeContent.Table(rows, true);
  }

  private static TableCell cell(OfficeContent content) {
    return new TableCell(content, 1, 1);
  }

  private static Map<Integer, String> points(Xml data, boolean onlyNumbers) {
    Xml code = data.find("c:formatCode");
    var format = CellNumberFormat.of(code.text());
    double count = data.find("c:ptCount").number("val", Double.MAX_VALUE);
    var points = new HashMap<Integer, String>();
    for (Xml point : data.all("c:pt")) {
      String text = point.child("c:v").text();
      double number = onlyNumbers || code.exists() ? Units.number(text, Double.NaN) : Double.NaN;
      if (point.integer("idx", 0) < count && (!onlyNumbers || !Double.isNaN(number))) {
        points.putIfAbsent(
            point.integer("idx", 0),
            Double.isNaN(number) ? text : format.show(number, false).text());
      }
    }
    return points;
  }
}
