package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.OleFiles;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficePictures;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.sheet.Worksheet.Over;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.SupBookRecord;
import org.apache.poi.hssf.record.UnknownRecord;
import org.apache.poi.hssf.usermodel.HSSFCell;
import org.apache.poi.hssf.usermodel.HSSFHyperlink;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.hssf.usermodel.HeaderFooter;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.util.LittleEndian;

/** Reads a sheet of an Excel 97 to 2003 workbook. */
public final class XlsSheet {
  private static final int COLUMNS = 256;

  /** The byte at this offset of a sheet's record says whether it holds cells or macros. */
  private static final int SHEET_TYPE = 9;

  /** The records that define a table. Each starts with its range. */
  private static final Set<Integer> TABLES = Set.of(0x0872, 0x0878);

  private final HSSFSheet source;
  private final XlsStyles styles;
  private final Worksheet sheet;

  private XlsSheet(HSSFSheet source, XlsStyles styles, Worksheet sheet) {
    this.source = source;
    this.styles = styles;
    this.sheet = sheet;
  }

  public static void readAll(ReaderInput input, ReadingBuilder out) throws IOException {
    OleFiles.read(input.bytes(), out, files -> readAll(XlsConditions.open(files), out));
  }

  private static void readAll(HSSFWorkbook workbook, ReadingBuilder out) {
    out.checkPages(workbook.getNumberOfSheets());
    for (Object record : workbook.getInternalWorkbook().getRecords()) {
      if (record instanceof SupBookRecord link && link.isExternalReferences()) {
        // A link to a program names a topic, and no sheets.
        out.remove(
            link.getSheetNames().length == 0 ? RemovalRule.DDE : RemovalRule.EXTERNAL_REFERENCE,
            "",
            link.getURL());
      } else if (record instanceof BoundSheetRecord entry && entry.serialize()[SHEET_TYPE] == 1) {
        out.remove(RemovalRule.MACRO, "", "a macro sheet");
      }
    }
    var unread = new OfficePictures(out);
    workbook.getAllPictures().forEach(picture -> unread.report(picture.getData(), Place.NOWHERE));
    var styles = new XlsStyles(workbook);
    for (int i = 0; i < workbook.getNumberOfSheets(); i++) {
      var sheet =
          new Worksheet(
              workbook.getSheetName(i), workbook.getSheetVisibility(i) != SheetVisibility.VISIBLE);
      sheet.from1904 = workbook.getInternalWorkbook().isUsing1904DateWindowing();
      new XlsSheet(workbook.getSheetAt(i), styles, sheet).read();
      if (!new XlsConditions(workbook.getSheetAt(i), styles).addTo(sheet)) {
        out.markVisibilityPartial();
      }
      new SheetWriter(sheet, i + 1, out).write();
    }
  }

  private void read() {
    sheet.heights.size(0, CellRange.ROWS, source.getDefaultRowHeightInPoints());
    for (int column = 0; column < COLUMNS; column++) {
      sheet.sizeColumns(
          column,
          column,
          source.getColumnWidth(column) / 256.0 * Worksheet.DIGIT,
          source.isColumnHidden(column));
    }
    for (Row row : source) {
      sheet.sizeRows(row.getRowNum(), 1, row.getHeightInPoints(), row.getZeroHeight());
      row.forEach(cell -> cell((HSSFCell) cell));
    }
    source.getMergedRegions().forEach(range -> sheet.merges.add(area(range)));
    for (HSSFHyperlink link : source.getHyperlinkList()) {
      if (link.getAddress() != null && link.getAddress().contains(":")) {
        sheet.links.add(
            new Over<>(
                new CellRange(
                    link.getFirstRow(),
                    link.getFirstColumn(),
                    link.getLastRow(),
                    link.getLastColumn()),
                link.getAddress()));
      }
    }
    tableHeaders();
    new XlsDrawings(source, styles, sheet).read();
    for (HeaderFooter margin : List.of(source.getHeader(), source.getFooter())) {
      sheet.printMargin(String.join(" ", margin.getLeft(), margin.getCenter(), margin.getRight()));
    }
  }

  /** Excel's own table styles are not in the file, and their headers may be dark. */
  private void tableHeaders() {
    for (Object record : source.getSheet().getRecords()) {
      if (record instanceof UnknownRecord unknown
          && TABLES.contains((int) unknown.getSid())
          && unknown.getRecordSize() >= 16) {
        byte[] bytes = unknown.serialize();
        int top = LittleEndian.getUShort(bytes, 8);
        sheet.grounds.add(
            new Over<>(
                new CellRange(
                    top, LittleEndian.getUShort(bytes, 12), top, LittleEndian.getUShort(bytes, 14)),
                OfficeFill.UNKNOWN));
      }
    }
  }

  private static CellRange area(CellRangeAddress range) {
    return new CellRange(
        range.getFirstRow(), range.getFirstColumn(), range.getLastRow(), range.getLastColumn());
  }

  private void cell(HSSFCell cell) {
    CellFormatting look = styles.look(cell.getCellStyle().getIndex());
    SheetCell content =
        switch (cell.getCellType() == CellType.FORMULA
            ? cell.getCachedFormulaResultType()
            : cell.getCellType()) {
          case NUMERIC ->
              Double.isFinite(cell.getNumericCellValue())
                  ? SheetCell.of(cell.getNumericCellValue(), look)
                  : SheetCell.of("#NUM!", look);
          case STRING ->
              new SheetCell(
                  Double.NaN,
                  styles.runs(cell.getRichStringCellValue(), TextAppearance.PLAIN),
                  look);
          case BOOLEAN -> SheetCell.of(FormulaValues.text(cell.getBooleanCellValue()), look);
          case ERROR ->
              SheetCell.of(
                  FormulaError.isValidCode(cell.getErrorCellValue())
                      ? FormulaError.forInt(cell.getErrorCellValue()).getString()
                      : "#N/A",
                  look);
          default -> null;
        };
    if (content != null && (content.isNumber() || !content.text().isEmpty())) {
      sheet.put(cell.getRowIndex(), cell.getColumnIndex(), content);
    } else {
      sheet.paint(CellRange.cell(cell.getRowIndex(), cell.getColumnIndex()), look.fill());
    }
  }
}
