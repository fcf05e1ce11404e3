package dev.lazaret.worker.sheet;

import static dev.lazaret.worker.office.Outcomes.KEPT;
import static dev.lazaret.worker.office.Outcomes.assertExtra;
import static dev.lazaret.worker.office.Outcomes.assertFails;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.office.Outcomes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFClientAnchor;
import org.apache.poi.hssf.usermodel.HSSFPatriarch;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.ClientAnchor;
import org.apache.poi.ss.usermodel.ComparisonOperator;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFClientAnchor;
import org.apache.poi.xssf.usermodel.XSSFDrawing;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every case is written once as xlsx and once as xls. */
class ExcelTest {
  private static final short WHITE = IndexedColors.WHITE.getIndex();

  /** A workbook with "shown" in A1 and "secret" in B3, after a change that is given B3. */
  private static List<byte[]> files(Consumer<Cell> change) {
    return Stream.of(new XSSFWorkbook(), new HSSFWorkbook())
        .map(workbook -> file(workbook, change))
        .toList();
  }

  private static byte[] file(Workbook workbook, Consumer<Cell> change) {
    var bytes = new ByteArrayOutputStream();
    try (workbook) {
      var sheet = workbook.createSheet("Prices");
      sheet.createRow(0).createCell(0).setCellValue("shown");
      Cell cell = sheet.createRow(2).createCell(1);
      cell.setCellValue("secret");
      cell.setCellStyle(workbook.createCellStyle());
      change.accept(cell);
      workbook.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void check(String outcome, Consumer<Cell> change) {
    files(change).forEach(file -> assertSecret(file, outcome));
  }

  private static Workbook book(Cell cell) {
    return cell.getSheet().getWorkbook();
  }

  private static Font font(Cell cell, short colour, int points) {
    Font font = book(cell).createFont();
    font.setColor(colour);
    font.setFontHeightInPoints((short) points);
    return font;
  }

  private static void fill(Cell cell, IndexedColors colour) {
    cell.getCellStyle().setFillPattern(FillPatternType.SOLID_FOREGROUND);
    cell.getCellStyle().setFillForegroundColor(colour.getIndex());
  }

  private static void format(Cell cell, String code) {
    cell.getCellStyle().setDataFormat(book(cell).createDataFormat().getFormat(code));
  }

  private static void whiteWhen(Cell cell, String formula) {
    var formats = cell.getSheet().getSheetConditionalFormatting();
    var rule = formats.createConditionalFormattingRule(formula);
    rule.createFontFormatting().setFontColorIndex(WHITE);
    formats.addConditionalFormatting(
        new CellRangeAddress[] {CellRangeAddress.valueOf("B2:B9")}, rule);
  }

  /** Adds a white box from A2 to the corner of that cell. */
  private static void box(Cell cell, int column, int row, String text) {
    var drawing = cell.getSheet().createDrawingPatriarch();
    if (drawing instanceof HSSFPatriarch old) {
      var box =
          old.createTextbox(new HSSFClientAnchor(0, 0, 0, 0, (short) 0, 1, (short) column, row));
      box.setString(new HSSFRichTextString(text));
      box.setFillColor(255, 255, 255);
    } else {
      var box =
          ((XSSFDrawing) drawing)
              .createTextbox(new XSSFClientAnchor(0, 0, 0, 0, 0, 1, column, row));
      box.setText(text);
      box.setFillColor(255, 255, 255);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"HIDDEN", "VERY_HIDDEN"})
  void removesHiddenSheetsWithTheirNames(SheetVisibility visibility) {
    check(
        "hidden-sheet",
        cell -> {
          cell.setBlank();
          book(cell).createSheet("secret name").createRow(0).createCell(0).setCellValue("secret");
          book(cell).setSheetVisibility(1, visibility);
        });
  }

  @Test
  void removesHiddenAndFlattenedRowsAndColumns() {
    check("hidden-row", cell -> cell.getRow().setZeroHeight(true));
    check("hidden-row", cell -> cell.getRow().setHeightInPoints(1));
    check("hidden-column", cell -> cell.getSheet().setColumnHidden(1, true));
    check("hidden-column", cell -> cell.getSheet().setColumnWidth(1, 20));
    check(KEPT, cell -> cell.getSheet().setColumnWidth(1, 600));
  }

  @Test
  void judgesFontsAgainstFills() {
    check("low-contrast", cell -> cell.getCellStyle().setFont(font(cell, WHITE, 11)));
    check("low-contrast", cell -> fill(cell, IndexedColors.BLACK));
    check("tiny", cell -> cell.getCellStyle().setFont(font(cell, Font.COLOR_NORMAL, 1)));
    check(
        KEPT,
        cell -> {
          cell.getCellStyle().setFont(font(cell, WHITE, 11));
          fill(cell, IndexedColors.DARK_BLUE);
        });
    check(
        "low-contrast",
        cell -> {
          var text = book(cell).getCreationHelper().createRichTextString("plain secret");
          text.applyFont(6, 12, font(cell, WHITE, 11));
          cell.setCellValue(text);
        });
    check(
        "tiny",
        cell -> {
          cell.setCellValue("secret ".repeat(30));
          cell.getCellStyle().setShrinkToFit(true);
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      blank-format | ;;;
      blank-format | 0;0;0;"n/a"
      low-contrast | [White]@
      kept         | ;;
      """)
  void judgesNumberFormats(String outcome, String code) {
    check(outcome, cell -> format(cell, code));
  }

  @Test
  void evaluatesConditionalFormats() {
    check("low-contrast", cell -> whiteWhen(cell, "LEN($B$3)>2"));
    check(KEPT, cell -> whiteWhen(cell, "LEN($B$3)>20"));
    assertSecret(
        file(new XSSFWorkbook(), cell -> whiteWhen(cell, "B2=\"secret\"")), "low-contrast");
    assertThat(files(cell -> whiteWhen(cell, "TODAY()>1")))
        .allSatisfy(
            file -> {
              assertSecret(file, "low-contrast");
              assertThat(read(file).visibilityPartial()).isTrue();
            });
  }

  @Test
  void followsFillsThatAConditionSets() {
    check(
        "low-contrast",
        cell -> {
          var formats = cell.getSheet().getSheetConditionalFormatting();
          var rule =
              formats.createConditionalFormattingRule(ComparisonOperator.EQUAL, "\"secret\"");
          rule.createBorderFormatting();
          rule.createPatternFormatting().setFillBackgroundColor(IndexedColors.BLACK.getIndex());
          formats.addConditionalFormatting(
              new CellRangeAddress[] {CellRangeAddress.valueOf("B3")}, rule);
        });
  }

  @Test
  void removesCoveredCells() {
    check("covered", cell -> cell.getSheet().addMergedRegion(CellRangeAddress.valueOf("A2:C4")));
    check("covered", cell -> box(cell, 4, 5, "note"));
    check(KEPT, cell -> box(cell, 1, 5, "note"));
  }

  @Test
  void readsTextBoxesUnlessTheirRowsAreHidden() {
    check(
        KEPT,
        cell -> {
          cell.setBlank();
          box(cell, 4, 5, "secret");
        });
    check(
        "hidden-row",
        cell -> {
          cell.setBlank();
          box(cell, 4, 2, "secret");
          cell.getSheet().createRow(1).setZeroHeight(true);
          cell.getRow().setZeroHeight(true);
        });
  }

  @Test
  void readsCellsAsDisplayed() {
    Map<String, Double> values =
        new TreeMap<>(
            Map.of(
                "0.0%",
                0.125,
                "\"$\"#,##0.00",
                2480.5,
                "#,##0.00\\ [$€-407]",
                96.0,
                "yyyy-mm-dd",
                46_129.0,
                "General",
                4_006_381_333_931.0));
    assertThat(
            files(
                cell -> {
                  cell.setCellValue("Sums");
                  cell.getSheet().addMergedRegion(CellRangeAddress.valueOf("B3:E3"));
                  cell.getRow().createCell(5).setCellValue("Date");
                  Row row = cell.getSheet().createRow(3);
                  values.forEach(
                      (code, value) -> {
                        Cell next = row.createCell(row.getPhysicalNumberOfCells() + 1);
                        next.setCellValue(value);
                        next.setCellStyle(book(cell).createCellStyle());
                        format(next, code);
                      });
                }))
        .extracting(Outcomes::outline)
        .containsOnly(
            """
        ## Prices
        shown
        |Sums {4x1}|Date|
        |$2,480.50|96.00 €|12.5%|4006381333931|2026-04-17|
        """);
  }

  @Test
  void deliversCommentsOnRequest() {
    files(
            cell -> {
              cell.setCellValue("plain");
              ClientAnchor anchor = book(cell).getCreationHelper().createClientAnchor();
              anchor.setCol2(4);
              anchor.setRow2(4);
              var comment = cell.getSheet().createDrawingPatriarch().createCellComment(anchor);
              comment.setString(book(cell).getCreationHelper().createRichTextString("secret"));
              cell.setCellComment(comment);
            })
        .forEach(file -> assertExtra(file, Extra.COMMENTS));
  }

  @Test
  void rejectsAnOldWorkbookWithAPassword() {
    Biff8EncryptionKey.setCurrentUserPassword("marigold");
    byte[] file;
    try {
      file = file(new HSSFWorkbook(), cell -> {});
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
    assertFails(file, Failure.PASSWORD);
  }

  @Test
  void keepsTheMeaningOfScriptsAndStrikes() {
    List<byte[]> files =
        files(
            cell -> {
              Workbook workbook = cell.getSheet().getWorkbook();
              Font raised = workbook.createFont();
              raised.setTypeOffset(Font.SS_SUPER);
              Font struck = workbook.createFont();
              struck.setStrikeout(true);
              var text = workbook.getCreationHelper().createRichTextString("106 900");
              text.applyFont(2, 3, raised);
              text.applyFont(4, 7, struck);
              cell.setCellValue(text);
            });

    assertThat(files)
        .allSatisfy(file -> assertThat(Outcomes.written(file)).endsWith("10⁶ ~~900~~"));
  }
}
