package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import dev.lazaret.worker.office.TablePosition;
import dev.lazaret.worker.office.TextExtent;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in a text or on a slide. */
public final class TextTable {
  /** Only spreadsheets repeat a row or a cell more often. */
  private static final int MAX_REPEATS = 256;

  private final OdfStory story;
  private final OdfStyles styles;
  private final Xml table;
  private final List<Xml> columns = new ArrayList<>();
  private final List<OfficeContent> covered = new ArrayList<>();

  TextTable(OdfStory story, Xml table) {
    this.story = story;
    this.styles = story.styles;
    this.table = table;
    parts(table, "table-column")
        .forEach(column -> columns.addAll(Collections.nCopies(repeats(column, "columns"), column)));
  }

  /** Returns the rows or columns with that local name, including those in groups. */
  public static List<Xml> parts(Xml parent, String name) {
    var found = new ArrayList<Xml>();
    for (Xml child : parent.children()) {
      if (child.is("table:" + name) || child.is("loext:" + name)) {
        found.add(child);
      } else if (isGroup(child)) {
        found.addAll(parts(child, name));
      }
    }
    return found;
  }

  public static boolean isGroup(Xml element) {
    return switch (element.name()) {
      case "table:table-header-rows",
          "table:table-rows",
          "table:table-row-group",
          "table:table-header-columns",
          "table:table-columns",
          "table:table-column-group" ->
          true;
      default -> false;
    };
  }

  public static boolean isCollapsed(Xml rowOrColumn) {
    String visibility = rowOrColumn.get("table:visibility");
    return visibility.equals("collapse") || visibility.equals("filter");
  }

  static int repeats(Xml element, String what) {
    return Units.clamp(element.integer("table:number-" + what + "-repeated", 1), 1, MAX_REPEATS);
  }

  OfficeContent read() {
    var rows = new ArrayList<List<TableCell>>();
    List<Xml> elements = parts(table, "table-row");
    for (int i = 0; i < elements.size(); i++) {
      rows.addAll(
          Collections.nCopies(
              repeats(elements.get(i), "rows"), row(elements.get(i), i, elements.size())));
    }
    OdfStyle style = styles.of(table, "table", "table");
    var content =
        new ArrayList<OfficeContent>(
            List.of(
                new OfficeContent.Table(rows, table.child("table:table-header-rows").exists())));
    content.add(OfficeContent.hidden(HiddenReason.MERGED, covered));
    content.addAll(OdfDrawings.altText(table, "table"));
    return new Group(
        content,
        styles.background(style, "table"),
        HiddenReason.when(
            style.get("table", "table:display").equals("false"),
            RemovalRule.NOT_DISPLAYED,
            "table:display"));
  }

  private List<TableCell> row(Xml row, int index, int count) {
    var cells = new ArrayList<TableCell>();
    OdfStyle rowStyle = styles.of(row, "table", "table-row");
    int column = 0;
    for (Xml cell : row.children()) {
      if (cell.localName().equals("covered-table-cell")) {
        covered.addAll(story.read(cell));
        column += repeats(cell, "columns");
      } else if (cell.is("table:table-cell") || cell.is("loext:table-cell")) {
        Xml definition = column < columns.size() ? columns.get(column) : Xml.NONE;
        OdfStyle style =
            style(cell, row, definition)
                .over(template(new TablePosition(index, count, column, columns.size())));
        int across = Units.clamp(cell.integer("table:number-columns-spanned", 1), 1, MAX_REPEATS);
        int down = Units.clamp(count - index, 1, cell.integer("table:number-rows-spanned", 1));
        List<OfficeContent> text = story.inCell(style).read(cell);
        double height = down > 1 ? 0 : fixedHeight(rowStyle);
        var content =
            new Group(
                height > 0 ? TextExtent.within(height, text) : text,
                styles
                    .background(style, "table-cell")
                    .over(styles.background(rowStyle, "table-row")),
                HiddenReason.first(
                    down > 1 ? null : rowHiding(row, rowStyle),
                    across > 1 ? null : columnHiding(definition)));
        cells.addAll(
            Collections.nCopies(repeats(cell, "columns"), new TableCell(content, across, down)));
        column += repeats(cell, "columns");
      }
    }
    return cells;
  }

  private OdfStyle style(Xml cell, Xml row, Xml column) {
    String inherited = "table:default-cell-style-name";
    return cell.has("table:style-name")
        ? styles.of(cell, "table", "table-cell")
        : styles.named("table-cell", Xml.having(List.of(row, column), inherited).get(inherited));
  }

  /**
   * Returns the style that a slide's table design gives the cell. In a text document, the design is
   * already in the cells' styles.
   */
  private OdfStyle template(TablePosition at) {
    Xml template =
        story.context.shaded()
            ? Xml.NONE
            : styles.definition("table:table-template", table.get("table:template-name"));
    var regions = new ArrayList<String>();
    for (String edge : at.edges()) {
      String region = edge.replace("Row", "-row").replace("Col", "-column");
      if (table.flag("table:use-" + region + "-styles", false)) {
        regions.add(region);
      }
    }
    if (table.flag("table:use-banding-rows-styles", false)) {
      regions.add(at.row() % 2 == 0 ? "even-rows" : "odd-rows");
    }
    regions.add("body");
    return regions.stream()
        .map(region -> styles.of(template.child("table:" + region), "table", "table-cell"))
        .reduce(OdfStyle.NONE, OdfStyle::over);
  }

  /** Returns the row's height, or 0 if it grows with its text, as rows on slides always do. */
  private double fixedHeight(OdfStyle row) {
    return story.context.shaded() ? row.length("table-row", "style:row-height", 0) : 0;
  }

  private @Nullable HiddenReason rowHiding(Xml row, OdfStyle style) {
    double height = fixedHeight(style);
    return HiddenReason.when(
        isCollapsed(row) || (height > 0 && !Legibility.largeEnough(height)),
        RemovalRule.HIDDEN_ROW,
        "a hidden or flattened row");
  }

  private @Nullable HiddenReason columnHiding(Xml column) {
    double width =
        styles.of(column, "table", "table-column").length("table-column", "style:column-width", 0);
    return HiddenReason.when(
        isCollapsed(column) || (width > 0 && !Legibility.largeEnough(width)),
        RemovalRule.HIDDEN_COLUMN,
        "a hidden or narrowed column");
  }
}
