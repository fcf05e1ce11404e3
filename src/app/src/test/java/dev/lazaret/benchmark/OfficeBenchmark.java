package dev.lazaret.benchmark;

import dev.lazaret.worker.office.Outcomes;
import dev.lazaret.worker.office.Packages;
import dev.lazaret.worker.word.DocBuilder;
import java.awt.Rectangle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/**
 * What ten times the paragraphs, rows or slides cost each office reader, in processor time and
 * without a sandbox.
 */
final class OfficeBenchmark {
  private static final int ROUNDS = 3;

  private interface Maker {
    byte[] make(int count) throws IOException;
  }

  private OfficeBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    compare(
        "docx paragraphs",
        5_000,
        count ->
            new Packages(
                    "wordprocessingml",
                    "document",
                    "word/document.xml",
                    "w:document",
                    "<w:body>"
                        + repeat(
                            count,
                            "<w:p><w:r><w:rPr><w:sz w:val='22'/></w:rPr><w:t>Clause %d</w:t></w:r></w:p>")
                        + "</w:body>")
                .bytes());
    compare(
        "odt paragraphs",
        5_000,
        count -> open("text", repeat(count, "<text:p>Clause <text:span>%d</text:span></text:p>")));
    compare(
        "doc paragraphs",
        2_000,
        count -> {
          var doc = new DocBuilder();
          IntStream.range(0, count).forEach(n -> doc.paragraph("Clause " + n));
          return doc.bytes();
        });
    compare("xlsx rows", 6_000, Inputs::xlsx);
    compare(
        "ods rows",
        6_000,
        count ->
            open(
                "spreadsheet",
                "<table:table>"
                    + repeat(
                        count,
                        """
        <table:table-row><table:table-cell><text:p>B-%d</text:p></table:table-cell>
        <table:table-cell office:value-type='float' office:value='%1$d'><text:p>%1$d</text:p></table:table-cell></table:table-row>""")
                    + "</table:table>"));
    compare("xls rows", 6_000, OfficeBenchmark::xls);
    compare("pptx slides", 200, OfficeBenchmark::pptx);
    compare(
        "odp slides",
        200,
        count ->
            open(
                "presentation",
                repeat(
                    count,
                    """
        <draw:page><draw:frame svg:width='9cm' svg:height='2cm'><draw:text-box><text:p>Point %d</text:p></draw:text-box></draw:frame></draw:page>""")));
    compare("ppt slides", 30, OfficeBenchmark::ppt);
  }

  private static void compare(String name, int count, Maker maker) throws IOException {
    double large = seconds(maker.make(10 * count));
    double small = seconds(maker.make(count));
    System.out.printf(
        "%,d %s: %.3f s; ten times as many: %.3f s, ratio %.1f%n",
        count, name, small, large, large / small);
  }

  private static double seconds(byte[] file) {
    long least = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      Outcomes.read(file);
      least =
          Math.min(least, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    }
    return least / 1e9;
  }

  private static String repeat(int count, String template) {
    return IntStream.range(0, count).mapToObj(template::formatted).collect(Collectors.joining());
  }

  private static byte[] open(String kind, String body) {
    return Packages.openDocument(kind, "", "", body, Map.of());
  }

  private static byte[] xls(int rows) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var book = new HSSFWorkbook()) {
      var sheet = book.createSheet();
      for (int n = 0; n < rows; n++) {
        sheet.createRow(n).createCell(0).setCellValue("B-" + n);
        sheet.getRow(n).createCell(1).setCellValue(n * 0.42);
      }
      book.write(bytes);
    }
    return bytes.toByteArray();
  }

  private static byte[] pptx(int slides) {
    String main = "ppt/presentation.xml";
    var file =
        new Packages(
            "presentationml",
            "presentation",
            main,
            "p:presentation",
            "<p:sldIdLst>" + repeat(slides, "<p:sldId r:id='slide%d'/>") + "</p:sldIdLst>");
    for (int n = 0; n < slides; n++) {
      file.part(
          main,
          "slide",
          "ppt/slides/slide" + n + ".xml",
          "p:sld",
          "<p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>Point "
              + n
              + "</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld>");
    }
    return file.bytes();
  }

  private static byte[] ppt(int slides) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var show = new HSLFSlideShow()) {
      for (int n = 0; n < slides; n++) {
        var box = show.createSlide().createTextBox();
        box.setText("Point " + n);
        box.setAnchor(new Rectangle(20, 20, 300, 60));
      }
      show.write(bytes);
    }
    return bytes.toByteArray();
  }
}
