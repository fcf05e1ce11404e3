package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Unreadable;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.Shape;
import dev.lazaret.worker.opendocument.Drawings;
import dev.lazaret.worker.opendocument.OpenDocument;
import dev.lazaret.worker.opendocument.Story;
import dev.lazaret.worker.opendocument.Style;
import dev.lazaret.worker.opendocument.Styles;
import dev.lazaret.worker.opendocument.TextTable;
import dev.lazaret.worker.opendocument.Variables;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads an OpenDocument spreadsheet, a row at a time. */
public final class Ods {
  /** The depth of a sheet's element: document, body, spreadsheet, table. */
  private static final int TABLE = 3;

  /** A few bytes can repeat a cell a billion times. */
  private static final int MAX_REPEATED_CELLS = 2_000_000;

  private record Anchored(int row, int column, Xml drawing) {}

  private final OpenDocument document;
  private final Collector out;
  private @Nullable OdsStyles cellStyles;
  private @Nullable Table table;
  private int sheets;
  private long repeatedCells;

  private Ods(OpenDocument document) {
    this.document = document;
    this.out = document.out();
  }

  public static void read(Input input, Collector out) {
    var document = new OpenDocument(input, out);
    Xml root = document.content("office:spreadsheet", new Ods(document)::take);
    for (Xml change :
        root.at("office:body", "office:spreadsheet", "table:tracked-changes").children()) {
      out.remove(
          RemovalRule.TRACKED_DELETION,
          Place.NOWHERE,
          change.all("table:change-track-table-cell").stream()
              .map(Story::words)
              .collect(Collectors.joining("\t")),
          change.name());
    }
    document.reportIfOnlyPictures();
  }

  private boolean take(Xml element, List<Xml> ancestors) {
    boolean row =
        element.is("table:table-row")
            && ancestors.size() > TABLE
            && ancestors.get(TABLE).is("table:table")
            && ancestors.stream().skip(TABLE + 1).allMatch(TextTable::isGroup);
    boolean whole = element.is("table:table") && ancestors.size() == TABLE;
    if (!(row || whole)
        || !ancestors.get(1).is("office:body")
        || !ancestors.get(2).is("office:spreadsheet")) {
      return false;
    }
    if (cellStyles == null) {
      cellStyles = new OdsStyles(document.styles(ancestors.get(0)));
    }
    if (table == null) {
      out.checkPages(++sheets);
      table = new Table(cellStyles, whole ? element : ancestors.get(TABLE));
    }
    if (row) {
      table.row(element);
    } else {
      new SheetWriter(table.finish(element), sheets, out).write();
      table = null;
    }
    return true;
  }

  /** The sheet that is being read. */
  private final class Table {
    private final OdsStyles looks;
    private final Styles styles;
    private final Sheet sheet;
    private final Story story;
    private final NavigableMap<Integer, String> columnStyles = new TreeMap<>(Map.of(0, ""));
    private final List<Anchored> drawings = new ArrayList<>();
    private int row;

    Table(OdsStyles looks, Xml element) {
      this.looks = looks;
      styles = looks.styles;
      story =
          new Story(
              styles,
              new Story.Host() {},
              new Variables(Xml.NONE, out),
              Story.Context.drawing(Style.NONE));
      sheet =
          new Sheet(
              element.get("table:name"),
              styles.of(element, "table", "table").get("table", "table:display").equals("false"));
      int first = 0;
      for (Xml column : TextTable.parts(element, "table-column")) {
        int end = first + repeats(column, "columns", Area.COLUMNS - first);
        double width =
            styles
                .of(column, "table", "table-column")
                .length("table-column", "style:column-width", 64);
        sheet.sizeColumns(first, end - 1, width, TextTable.isCollapsed(column));
        columnStyles.put(first, column.get("table:default-cell-style-name"));
        columnStyles.put(end, "");
        first = end;
      }
    }

    void row(Xml element) {
      int rows = repeats(element, "rows", Area.ROWS - row);
      Style style = styles.of(element, "table", "table-row");
      double height = style.length("table-row", "style:row-height", 13);
      boolean grows = style.get("table-row", "style:use-optimal-row-height").equals("true");
      sheet.sizeRows(
          row,
          rows,
          grows && !Legibility.largeEnough(height) ? 13 : height,
          TextTable.isCollapsed(element));
      int column = 0;
      for (Xml cell : element.children()) {
        int columns = repeats(cell, "columns", Area.COLUMNS - column);
        if (rows > 0
            && columns > 0
            && (cell.is("table:table-cell") || cell.is("table:covered-table-cell"))) {
          cell(
              cell,
              new Area(row, column, row + rows - 1, column + columns - 1),
              element.get("table:default-cell-style-name"));
          column += columns;
        }
      }
      row += rows;
    }

    private void cell(Xml element, Area area, String rowStyle) {
      IntFunction<Style> styleAt =
          column ->
              looks.style(
                  element.has("table:style-name")
                      ? element.get("table:style-name")
                      : rowStyle.isEmpty()
                          ? Objects.requireNonNull(columnStyles.floorEntry(column)).getValue()
                          : rowStyle);
      int across = element.integer("table:number-columns-spanned", 1);
      int down = element.integer("table:number-rows-spanned", 1);
      if (across > 1 || down > 1) {
        sheet.merges.add(
            new Area(
                row,
                area.left(),
                row + Math.max(1, Math.min(down, Area.ROWS)) - 1,
                area.left() + Math.max(1, Math.min(across, Area.COLUMNS)) - 1));
      }
      sheet.checkFormula(row, area.left(), element.get("table:formula"));
      for (Xml child : element.children()) {
        if (child.is("office:annotation")) {
          sheet.draw(
              Area.cell(row, area.left()), new Flow.Aside(Extra.COMMENTS, Story.words(child)));
        } else if (child.name().startsWith("draw:")) {
          drawings.add(new Anchored(row, area.left(), child));
        }
      }
      if (!element.has("office:value-type") && !element.child("text:p").exists()) {
        sheet.paint(area, looks.look(styleAt.apply(area.left())).fill());
        return;
      }
      repeatedCells += (area.bottom() - area.top() + 1L) * (area.right() - area.left() + 1) - 1;
      if (repeatedCells > MAX_REPEATED_CELLS) {
        throw new Unreadable(Failure.TOO_COMPLEX);
      }
      for (int column = area.left(); column <= area.right(); column++) {
        Style style = styleAt.apply(column);
        SheetCell content =
            new OdsCell(looks, story, element, style).read(sheet, Area.cell(row, column));
        for (int each = row; each <= area.bottom(); each++) {
          sheet.put(each, column, content);
        }
        for (ConditionalFormat format : looks.conditions(style)) {
          sheet.conditions.add(
              new Sheet.Over<>(new Area(row, column, area.bottom(), column), format));
        }
      }
    }

    Sheet finish(Xml element) {
      // LibreOffice lists every rule here, and repeats the simple ones in the cells' styles.
      Xml rules = element.child("calcext:conditional-formats");
      if (rules.exists()) {
        sheet.conditions.clear();
        rules.children().forEach(range -> looks.addConditions(range, sheet));
      }
      element
          .child("table:shapes")
          .children()
          .forEach(drawing -> drawings.add(new Anchored(0, 0, drawing)));
      drawings.sort(Comparator.comparingInt(each -> each.drawing().integer("draw:z-index", 0)));
      var overlay = new Overlay(sheet);
      for (Anchored each : drawings) {
        List<Area> end = OdsStyles.areas(each.drawing().get("table:end-cell-address"));
        Area tiedTo =
            end.isEmpty()
                ? null
                : new Area(each.row(), each.column(), end.get(0).bottom(), end.get(0).right());
        for (Shape shape : new Drawings(story).read(List.of(each.drawing()))) {
          Shape moved =
              shape.moved(sheet.widths.start(each.column()), sheet.heights.start(each.row()));
          overlay.add(
              each.drawing().flag("table:table-background", false) ? moved.uncovering() : moved,
              tiedTo);
        }
      }
      overlay.finish();
      return sheet;
    }
  }

  private static int repeats(Xml element, String what, int room) {
    return Math.min(
        room,
        Math.max(
            1,
            element.integer(
                what.equals("rows")
                    ? "table:number-rows-repeated"
                    : "table:number-columns-repeated",
                1)));
  }
}
