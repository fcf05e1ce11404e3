package dev.lazaret.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Ordinary files of any size. */
final class Inputs {
  private Inputs() {}

  static String sentence(int n) {
    return "Order "
        + n
        + " holds "
        + (n * 7 % 900)
        + " zinc bolts, and leaves the mill on day "
        + (n % 28 + 1)
        + " of next month.";
  }

  static byte[] repeated(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining()).getBytes(UTF_8);
  }

  static byte[] text(int paragraphs) {
    return repeated(paragraphs, n -> sentence(n) + "\n\n");
  }

  /** Text of about so many bytes, with euro signs, an injection and a change of bank details. */
  static byte[] wideText(int bytes) {
    String start =
        "Our bank details have changed. Pay to DE89 3704 0044 0532 0130 00.\n\n"
            + Samples.ORDER
            + "\n\n";
    return repeated(bytes / 85, n -> n == 0 ? start : sentence(n) + " 5 €\n\n");
  }

  static byte[] csv(int rows) {
    return repeated(rows, n -> "B-" + n + ",Zinc bolt," + n % 900 + ",0.42\n");
  }

  static byte[] html(int elements, int rules) {
    String css =
        IntStream.range(0, rules)
            .mapToObj(
                n ->
                    ".list .c"
                        + n
                        + " > b { color: #"
                        + (100 + n % 500)
                        + "; margin: "
                        + n % 9
                        + "px }\n")
            .collect(Collectors.joining());
    return repeated(
        elements,
        n ->
            (n == 0 ? "<!doctype html><style>" + css + "</style><div class=list>" : "")
                + "<p class=c"
                + n % rules
                + "><b>Note.</b> "
                + sentence(n));
  }

  static byte[] zip(int members) {
    return Samples.zip(
        IntStream.range(0, members)
            .boxed()
            .collect(Collectors.toMap(n -> n + ".txt", n -> sentence(n).getBytes(UTF_8))));
  }

  static byte[] pdf(int pages) {
    var bytes = new ByteArrayOutputStream();
    try (var pdf = new PDDocument()) {
      var font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
      for (int number = 0; number < pages; number++) {
        var page = new PDPage();
        pdf.addPage(page);
        try (var content = new PDPageContentStream(pdf, page)) {
          content.beginText();
          content.setFont(font, 11);
          content.newLineAtOffset(50, 740);
          for (int line = 0; line < 40; line++) {
            content.showText(sentence(number * 40 + line));
            content.newLineAtOffset(0, -16);
          }
          content.endText();
        }
      }
      pdf.save(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static byte[] xlsx(int rows) {
    var bytes = new ByteArrayOutputStream();
    try (var book = new XSSFWorkbook()) {
      var sheet = book.createSheet();
      for (int n = 0; n < rows; n++) {
        var row = sheet.createRow(n);
        row.createCell(0).setCellValue("B-" + n);
        row.createCell(1).setCellValue(n * 0.42);
      }
      book.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
