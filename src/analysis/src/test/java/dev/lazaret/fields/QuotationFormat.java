package dev.lazaret.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFTable;
import org.apache.poi.xwpf.usermodel.XWPFTableCell;

/** Writes a quotation as a supplier would send it. */
enum QuotationFormat {
  PDF("pdf"),
  RULED_PDF("pdf"),
  XLSX("xlsx"),
  DOCX("docx"),
  PLAIN_MAIL("eml"),
  HTML_MAIL("eml");

  private static final float FONT_SIZE = 9;
  private static final float LEADING = 11;
  private static final float CHARACTER = 5.2f;

  private final String ending;

  QuotationFormat(String ending) {
    this.ending = ending;
  }

  String fileName() {
    return "quotation." + ending;
  }

  byte[] write(Quotation quotation) throws IOException {
    return switch (this) {
      case PDF, RULED_PDF -> pdf(quotation, this == RULED_PDF);
      case XLSX -> xlsx(quotation);
      case DOCX -> docx(quotation);
      case PLAIN_MAIL -> mail("plain", quotation, QuotationFormat::aligned);
      case HTML_MAIL -> mail("html", quotation, QuotationFormat::html);
    };
  }

  private static byte[] pdf(Quotation quotation, boolean ruled) throws IOException {
    try (var document = new PDDocument()) {
      var page = new PDPage();
      document.addPage(page);
      try (var out = new PDPageContentStream(document, page)) {
        float top = 740;
        for (List<List<String>> grid : quotation.grids()) {
          for (List<String> row : grid) {
            top -= drawRow(out, grid, row, top, ruled);
          }
          top -= 2 * LEADING;
        }
      }
      var bytes = new ByteArrayOutputStream();
      document.save(bytes);
      return bytes.toByteArray();
    }
  }

  /** Numbers stand to the right of their column. Returns the row's height. */
  private static float drawRow(
      PDPageContentStream out, List<List<String>> grid, List<String> row, float top, boolean ruled)
      throws IOException {
    var font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
    float height = lineCount(row) * LEADING + 6;
    float left = 40;
    for (int column = 0; column < row.size(); column++) {
      float width = width(grid, column) * CHARACTER + 16;
      float baseline = top;
      for (String line : row.get(column).lines().toList()) {
        float used = font.getStringWidth(line) * FONT_SIZE / 1000;
        baseline -= LEADING;
        out.beginText();
        out.setFont(font, FONT_SIZE);
        out.newLineAtOffset(isNumber(line) ? left + width - 5 - used : left + 5, baseline);
        out.showText(line);
        out.endText();
      }
      if (ruled && row.size() > 1) {
        out.addRect(left, top - height, width, height);
        out.stroke();
      }
      left += width;
    }
    return height;
  }

  private static byte[] xlsx(Quotation quotation) throws IOException {
    try (var book = new XSSFWorkbook()) {
      XSSFSheet sheet = book.createSheet();
      sheet.setDefaultColumnWidth(30);
      int index = 0;
      for (List<List<String>> grid : quotation.grids()) {
        for (List<String> cells : grid) {
          XSSFRow row = sheet.createRow(index++);
          for (int column = 0; column < cells.size(); column++) {
            String text = cells.get(column);
            if (text.matches("[0-9]{1,5}")) {
              row.createCell(column).setCellValue(Integer.parseInt(text));
            } else {
              row.createCell(column).setCellValue(text);
            }
          }
        }
        index++;
      }
      var bytes = new ByteArrayOutputStream();
      book.write(bytes);
      return bytes.toByteArray();
    }
  }

  private static byte[] docx(Quotation quotation) throws IOException {
    try (var document = new XWPFDocument()) {
      for (List<List<String>> grid : quotation.grids()) {
        if (grid.get(0).size() == 1) {
          grid.forEach(
              row -> document.createParagraph().createRun().setText(String.join("\t", row)));
        } else {
          XWPFTable table = document.createTable(grid.size(), grid.get(0).size());
          for (int row = 0; row < grid.size(); row++) {
            for (int column = 0; column < grid.get(row).size(); column++) {
              XWPFTableCell cell = table.getRow(row).getCell(column);
              List<String> lines = List.of(grid.get(row).get(column).split("\n", -1));
              cell.setText(lines.get(0));
              lines.stream().skip(1).forEach(line -> cell.addParagraph().createRun().setText(line));
            }
          }
        }
        document.createParagraph();
      }
      var bytes = new ByteArrayOutputStream();
      document.write(bytes);
      return bytes.toByteArray();
    }
  }

  private static byte[] mail(
      String subtype, Quotation quotation, Function<List<List<String>>, String> writer) {
    String body = quotation.grids().stream().map(writer).collect(Collectors.joining("\n"));
    return ("From: sales@example.com\nTo: buyer@example.org\nSubject: Prices\nMIME-Version: 1.0\nContent-Type: text/"
            + subtype
            + "; charset=utf-8\n\n"
            + body)
        .getBytes(UTF_8);
  }

  private static String aligned(List<List<String>> grid) {
    var text = new StringBuilder();
    for (List<String> row : grid) {
      for (int line = 0; line < lineCount(row); line++) {
        for (int column = 0; column < row.size(); column++) {
          String cell = row.get(column).lines().skip(line).findFirst().orElse("");
          String padding = " ".repeat(width(grid, column) - cell.length());
          text.append(isNumber(cell) ? padding + cell : cell + padding).append("  ");
        }
        text.append('\n');
      }
    }
    return text.toString();
  }

  private static String html(List<List<String>> grid) {
    String rows =
        grid.stream()
            .map(row -> "<tr><td>" + String.join("<td>", row).replace("\n", "<br>"))
            .collect(Collectors.joining());
    return "<table>" + rows + "</table>";
  }

  private static int width(List<List<String>> grid, int column) {
    return grid.stream()
        .filter(row -> column < row.size())
        .flatMap(row -> row.get(column).lines())
        .mapToInt(String::length)
        .max()
        .orElse(0);
  }

  private static long lineCount(List<String> row) {
    return row.stream().mapToLong(cell -> cell.lines().count()).max().orElse(1);
  }

  private static boolean isNumber(String text) {
    return text.chars().noneMatch(Character::isLetter);
  }
}
