package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.opendocument.OdfDrawings;
import dev.lazaret.worker.opendocument.OdfStory;
import dev.lazaret.worker.opendocument.OdfStyle;
import dev.lazaret.worker.opendocument.OdfStyles;
import dev.lazaret.worker.opendocument.OdfVariables;
import dev.lazaret.worker.opendocument.OpenDocument;
import dev.lazaret.worker.opendocument.TextTable;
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
  private final ReadingBuilder out;
  private @Nullable OdsStyles cellStyles;
  private @Nullable Table table;
  private int sheets;
  private long repeatedCells;

  private Ods(OpenDocument document) {
    this.document = document;
    this.out = document.out();
  }

  public static void read(ReaderInput input, ReadingBuilder out) {
    var document = new OpenDocument(input, out);
    Xml root = document.content("office:spreadsheet", new Ods(document)::take);
    for (Xml change :
        root.at("office:body", "office:spreadsheet", "table:tracked-changes").children()) {
      out.remove(
          RemovalRule.TRACKED_DELETION,
          change.all("table:change-track-table-cell").stream()
              .map(OdfStory::words)
              .collect(Collectors.joining("\t")),
          change.name());
    }
    document.reportUnreadPictures();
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
    private final OdfStyles styles;
    private final Worksheet sheet;
    private final OdfStory story;
    private final NavigableMap<Integer, String> columnStyles = new TreeMap<>(Map.of(0, ""));
    private final List<Anchored> drawings = new ArrayList<>();
    private int row;

    Table(OdsStyles looks, Xml element) {
      this.looks = looks;
      styles = looks.styles;
      story =
          new OdfStory(
              styles,
              new OdfStory.Host() {},
              new OdfVariables(Xml.NONE, out),
              OdfStory.Context.drawing(OdfStyle.NONE));
      sheet =
          new Worksheet(
              element.get("table:name"),
              styles.of(element, "table", "table").get("table", "table:display").equals("false"));
      int first = 0;
      for (Xml column : TextTable.parts(element, "table-column")) {
        int end =
            first + repeats(column, "table:number-columns-repeated", CellRange.COLUMNS - first);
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
      int rows = repeats(element, "table:number-rows-repeated", CellRange.ROWS - row);
      OdfStyle style = styles.of(element, "table", "table-row");
      double height = style.length("table-row", "style:row-height", 13);
      boolean grows = style.get("table-row", "style:use-optimal-row-height").equals("true");
      sheet.sizeRows(
          row,
          rows,
          grows && !Legibility.largeEnough(height) ? 13 : height,
          TextTable.isCollapsed(element));
      int column = 0;
      for (Xml cell : element.children()) {
        int columns = repeats(cell, "table:number-columns-repeated", CellRange.COLUMNS - column);
        if (rows > 0
            && columns > 0
            && (cell.is("table:table-cell") || cell.is("table:covered-table-cell"))) {
          cell(
              cell,
              new CellRange(row, column, row + rows - 1, column + columns - 1),
              element.get("table:default-cell-style-name"));
          column += columns;
        }
      }
      row += rows;
    }

    private void cell(Xml element, CellRange area, String rowStyle) {
      IntFunction<OdfStyle> styleAt =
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
            new CellRange(
                row,
                area.left(),
                row + Units.clamp(down, 1, CellRange.ROWS) - 1,
                area.left() + Units.clamp(across, 1, CellRange.COLUMNS) - 1));
      }
      sheet.checkFormula(row, area.left(), element.get("table:formula"));
      for (Xml child : element.children()) {
        if (child.is("office:annotation")) {
          sheet.draw(
              CellRange.cell(row, area.left()),
              new OfficeContent.Aside(Extra.COMMENTS, OdfStory.words(child)));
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
        throw new UnreadableException(Failure.TOO_COMPLEX);
      }
      for (int column = area.left(); column <= area.right(); column++) {
        OdfStyle style = styleAt.apply(column);
        SheetCell content =
            new OdsCell(looks, story, element, style).read(sheet, CellRange.cell(row, column));
        for (int each = row; each <= area.bottom(); each++) {
          sheet.put(each, column, content);
        }
        for (ConditionalFormat format : looks.conditions(style)) {
          sheet.conditions.add(
              new Worksheet.Over<>(new CellRange(row, column, area.bottom(), column), format));
        }
      }
    }

    Worksheet finish(Xml element) {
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
      var shapes = new SheetShapes(sheet);
      for (Anchored each : drawings) {
        List<CellRange> end = OdsStyles.areas(each.drawing().get("table:end-cell-address"));
        CellRange tiedTo =
            end.isEmpty()
                ? null
                : new CellRange(each.row(), each.column(), end.get(0).bottom(), end.get(0).right());
        for (OfficeShape shape : new OdfDrawings(story).read(List.of(each.drawing()))) {
          OfficeShape moved =
              shape.moved(sheet.widths.start(each.column()), sheet.heights.start(each.row()));
          shapes.add(
              each.drawing().flag("table:table-background", false) ? moved.uncovering() : moved,
              tiedTo);
        }
      }
      shapes.finish();
      return sheet;
    }
  }

  private static int repeats(Xml element, String attribute, int room) {
    return Math.min(room, Math.max(1, element.integer(attribute, 1)));
  }
}
