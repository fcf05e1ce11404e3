package dev.lazaret.worker.office;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table on a slide, with the fills and text colours of its style. */
final class DrawingTables {
  private final Theme theme;
  private final OoxmlPart part;
  private final Xml styles;
  private final List<Xml> textStyles;

  DrawingTables(Theme theme, OoxmlPart part, Xml styles, List<Xml> textStyles) {
    this.theme = theme;
    this.part = part;
    this.styles = styles;
    this.textStyles = textStyles;
  }

  OfficeContent read(Xml table) {
    Xml options = table.child("a:tblPr");
    String id = options.child("a:tableStyleId").text();
    Xml style =
        styles.children("a:tblStyle").stream()
            .filter(each -> each.get("styleId").equals(id))
            .findFirst()
            .orElse(options.child("a:tableStyle"));
    // PowerPoint knows its own styles by their ids, even where the file does not define them.
    boolean builtIn = !style.exists() && !id.isEmpty();
    var rows = new ArrayList<List<TableCell>>();
    var covered = new ArrayList<OfficeContent>();
    List<Xml> rowElements = table.children("a:tr");
    for (Xml row : rowElements) {
      var cells = new ArrayList<TableCell>();
      List<Xml> elements = row.children("a:tc");
      int mergedUntil = 0;
      for (int column = 0; column < elements.size(); column++) {
        Xml cell = elements.get(column);
        var position = new TablePosition(rows.size(), rowElements.size(), column, elements.size());
        List<Xml> regions = regions(options, position).stream().map(style::child).toList();
        OfficeContent content = cell(cell, regions, builtIn && regions.size() > 2);
        if (column < mergedUntil || cell.flag("hMerge", false) || cell.flag("vMerge", false)) {
          covered.add(content);
        } else {
          int columns = Units.clamp(cell.integer("gridSpan", 1), 1, elements.size() - column);
          int down = Units.clamp(cell.integer("rowSpan", 1), 1, rowElements.size() - rows.size());
          cells.add(new TableCell(content, columns, down));
          mergedUntil = column + columns;
        }
      }
      rows.add(cells);
    }
    OfficeFill ground =
        Objects.requireNonNullElse(
            theme.fill(options, part),
            Objects.requireNonNullElse(styleFill(style.child("a:tblBg")), OfficeFill.NONE));
    return new Group(
        List.of(
            new OfficeContent.Table(rows, options.flag("firstRow", false)),
            OfficeContent.hidden(HiddenReason.MERGED, covered)),
        ground,
        null);
  }

  /**
   * Returns the style's parts that apply, strongest first; the last two are the band and the whole
   * table.
   */
  private static List<String> regions(Xml options, TablePosition at) {
    var regions = new ArrayList<String>();
    at.edges().stream()
        .filter(edge -> options.flag(edge, false))
        .forEach(edge -> regions.add("a:" + edge));
    int row = at.row() - (options.flag("firstRow", false) ? 1 : 0);
    int column = at.column() - (options.flag("firstCol", false) ? 1 : 0);
    if (options.flag("bandRow", false)) {
      regions.add(row % 2 == 0 ? "a:band1H" : "a:band2H");
    } else {
      regions.add(!options.flag("bandCol", false) ? "" : column % 2 == 0 ? "a:band1V" : "a:band2V");
    }
    regions.add("a:wholeTbl");
    return regions;
  }

  private OfficeContent cell(Xml cell, List<Xml> regions, boolean unknownFill) {
    OfficeFill fill = theme.fill(cell.child("a:tcPr"), part);
    Colour colour = null;
    for (Xml region : regions) {
      fill = fill != null ? fill : styleFill(region.child("a:tcStyle"));
      colour = colour != null ? colour : theme.colour(region.child("a:tcTxStyle"));
    }
    OfficeFill paint =
        colour != null ? OfficeFill.of(colour) : unknownFill ? OfficeFill.UNKNOWN : null;
    var inherited = new DrawingText.Inherited(List.of(), paint, textStyles, 1, ParagraphRole.BODY);
    return new Group(
        new DrawingText(theme, part).paragraphs(cell.child("a:txBody"), inherited),
        fill != null ? fill : unknownFill ? OfficeFill.UNKNOWN : OfficeFill.NONE,
        null);
  }

  private @Nullable OfficeFill styleFill(Xml style) {
    return style.child("a:fillRef").exists()
        ? theme.referenced(style.child("a:fillRef"))
        : theme.fill(style.child("a:fill"), part);
  }
}
