package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OoxmlPart;
import dev.lazaret.worker.sheet.Worksheet.Over;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Reads a SpreadsheetML sheet, a row at a time. */
public final class XlsxSheet {
  /** A formula that the file stores without its result, as libraries write them. */
  private record Uncomputed(int row, int column, String formula, CellFormatting look) {}

  private final OoxmlPart part;
  private final XlsxStyles styles;
  private final Worksheet sheet;
  private final List<Uncomputed> uncomputed = new ArrayList<>();
  private double defaultHeight = 15;
  private int row = -1;

  private XlsxSheet(OoxmlPart part, XlsxStyles styles, Worksheet sheet) {
    this.part = part;
    this.styles = styles;
    this.sheet = sheet;
  }

  public static void readAll(ReaderInput input, ReadingBuilder out) {
    OoxmlPart workbook = OoxmlPart.main(input, out);
    if (workbook.name().endsWith(".bin")) {
      throw new UnreadableException(Failure.UNSUPPORTED_TYPE);
    }
    if (!workbook.xml().is("x:workbook")) {
      throw new UnreadableException(Failure.MALFORMED);
    }
    for (OoxmlPart link : workbook.related("externalLink")) {
      link.xml()
          .all("x:ddeLink")
          .forEach(dde -> out.remove(RemovalRule.DDE, dde.get("ddeTopic"), dde.get("ddeService")));
    }
    var styles = new XlsxStyles(workbook);
    List<Xml> entries = workbook.xml().child("x:sheets").children("x:sheet");
    out.checkPages(entries.size());
    for (int i = 0; i < entries.size(); i++) {
      Xml entry = entries.get(i);
      var sheet =
          new Worksheet(
              XlsxStyles.unescaped(entry.get("name")), !entry.get("state").matches("|visible"));
      sheet.from1904 = workbook.xml().child("x:workbookPr").flag("date1904", false);
      OoxmlPart part = workbook.byId(entry.get("r:id"));
      if (part.exists()) {
        new XlsxSheet(part, styles, sheet).read();
        new SheetWriter(sheet, i + 1, out).write();
      } else if (!sheet.hidden) {
        out.remove(
            RemovalRule.UNREADABLE_PART,
            Place.onSheet(i + 1),
            "",
            "a sheet that is missing from the file");
      }
    }
    workbook.archive().reportUnreadPictures();
  }

  private void read() {
    Xml root = part.stream(this::take);
    for (Xml column : root.all("x:col")) {
      int first = column.integer("min", 1) - 1;
      sheet.sizeColumns(
          first,
          column.integer("max", first + 1) - 1,
          column.number("width", 8.43) * Worksheet.DIGIT,
          column.flag("hidden", false));
    }
    root.all("x:mergeCell")
        .forEach(merge -> sheet.merges.addAll(CellRange.parse(merge.get("ref"))));
    for (Xml link : root.all("x:hyperlink")) {
      String target = part.link(link.get("r:id"));
      if (target != null) {
        CellRange.parse(link.get("ref")).forEach(area -> sheet.links.add(new Over<>(area, target)));
      }
    }
    root.children("x:conditionalFormatting")
        .forEach(rules -> conditions(rules, rules.get("sqref")));
    root.child("x:extLst")
        .all("ms:conditionalFormatting")
        .forEach(rules -> conditions(rules, rules.local("sqref").text()));
    compute();
    grounds(root);
    XlsxDrawings.read(part.byId(root.child("x:drawing").get("r:id")), styles.theme, sheet);
    for (Xml comment : part.first("comments").xml().all("x:comment")) {
      String text =
          styles.runs(comment.child("x:text")).stream()
              .map(FormattedRun::text)
              .collect(Collectors.joining());
      CellRange.parse(comment.get("ref"))
          .forEach(area -> sheet.draw(area, new OfficeContent.Aside(Extra.COMMENTS, text)));
    }
    root.child("x:headerFooter").children().forEach(margin -> sheet.printMargin(margin.text()));
  }

  private boolean take(Xml element) {
    if (element.is("x:sheetFormatPr")) {
      double stated = element.number("defaultRowHeight", 15);
      defaultHeight =
          element.flag("customHeight", false) || Legibility.largeEnough(stated) ? stated : 15;
      sheet.heights.size(0, CellRange.ROWS, defaultHeight);
      sheet.sizeColumns(
          0, CellRange.COLUMNS, element.number("defaultColWidth", 8.43) * Worksheet.DIGIT, false);
    }
    if (!element.is("x:row")) {
      return false;
    }
    row = element.integer("r", row + 2) - 1;
    sheet.sizeRows(row, 1, element.number("ht", defaultHeight), element.flag("hidden", false));
    int column = -1;
    for (Xml cell : element.children()) {
      column = CellRange.column(cell.get("r"), column + 1);
      if (cell.is("x:c") && !cell.children().isEmpty()) {
        cell(cell, column);
      } else if (cell.is("x:c")) {
        sheet.paint(CellRange.cell(row, column), styles.look(cell.integer("s", 0)).fill());
      }
    }
    return true;
  }

  private void cell(Xml cell, int column) {
    CellFormatting look = styles.look(cell.integer("s", 0));
    String value = cell.child("x:v").text();
    String type = cell.get("t");
    Xml formula = cell.child("x:f");
    if (formula.exists()) {
      sheet.checkFormula(row, column, formula.text());
      if (value.isEmpty()
          && !(type.equals("str") && cell.child("x:v").exists())
          && !type.equals("inlineStr")) {
        uncomputed.add(new Uncomputed(row, column, formula.text(), look));
        return;
      }
    }
    SheetCell content =
        switch (type) {
          case "s" ->
              new SheetCell(Double.NaN, styles.sharedString((int) Units.number(value, -1)), look);
          case "inlineStr" -> new SheetCell(Double.NaN, styles.runs(cell.child("x:is")), look);
          case "b" ->
              SheetCell.of(
                  cell.child("x:v").text().strip().matches("1|true") ? "TRUE" : "FALSE", look);
          case "str", "e" -> SheetCell.of(XlsxStyles.unescaped(value), look);
          default -> {
            double number =
                type.equals("d") ? sheet.serial(value) : Units.number(value, Double.NaN);
            yield Double.isNaN(number) ? SheetCell.of(value, look) : SheetCell.of(number, look);
          }
        };
    if (content.isNumber() || !content.text().isEmpty()) {
      sheet.put(row, column, content);
    }
  }

  /**
   * Computes missing results from the top down. A formula that we cannot compute is reported as
   * unread, and so are those that use it.
   */
  private void compute() {
    uncomputed.forEach(
        cell -> sheet.put(cell.row(), cell.column(), SheetCell.of("#N/A", cell.look())));
    var failed = new ArrayList<Uncomputed>();
    for (Uncomputed cell : uncomputed) {
      Formula formula = Formula.parse(cell.formula(), cell.row(), cell.column());
      Object value =
          formula == null
              ? Double.NaN
              : formula.value(new Formula.At(sheet, cell.row(), cell.column()));
      if (value instanceof Double number && Double.isFinite(number)) {
        sheet.put(cell.row(), cell.column(), SheetCell.of(number, cell.look()));
      } else if (value instanceof Boolean) {
        sheet.put(cell.row(), cell.column(), SheetCell.of(FormulaValues.text(value), cell.look()));
      } else {
        failed.add(cell);
      }
    }
    for (Uncomputed cell : failed) {
      sheet.put(cell.row(), cell.column(), SheetCell.of("", cell.look()));
      var area = CellRange.cell(cell.row(), cell.column());
      if (sheet.hiding(area) == null) {
        sheet.draw(
            area,
            new OfficeContent.Omitted(
                RemovalRule.UNSUPPORTED_PART, cell.formula(), "a formula without a stored result"));
      }
    }
  }

  private void conditions(Xml rules, String references) {
    List<CellRange> areas = CellRange.parse(references);
    for (Xml rule : rules.children()) {
      if (rule.localName().equals("cfRule") && !areas.isEmpty()) {
        ConditionalFormat format = styles.condition(rule, areas.get(0));
        areas.forEach(area -> sheet.conditions.add(new Over<>(area, format)));
      }
    }
  }

  /**
   * Excel's own table styles are not in the file, so a header, or all of a table in a dark style,
   * gets an unknown fill.
   */
  private void grounds(Xml root) {
    if (root.child("x:picture").exists()) {
      sheet.grounds.add(
          new Over<>(
              new CellRange(0, 0, CellRange.ROWS, CellRange.COLUMNS),
              part.picture(root.child("x:picture").get("r:id"))));
    }
    for (OoxmlPart table : part.related("table")) {
      String style = table.xml().child("x:tableStyleInfo").get("name");
      for (CellRange area :
          CellRange.parse(
              style.matches("|TableStyleLight([1-7]|1[5-9]|2.)") ? "" : table.xml().get("ref"))) {
        int bottom = style.contains("Dark") ? area.bottom() : area.top();
        sheet.grounds.add(
            new Over<>(
                new CellRange(area.top(), area.left(), bottom, area.right()), OfficeFill.UNKNOWN));
      }
    }
  }
}
