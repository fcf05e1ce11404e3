package dev.lazaret.worker.pdf;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as common programs write them give the words that Poppler finds. */
@Tag("integration")
class ProducersTest {
  private static final String LETTER =
      """
      <!doctype html><html><head><meta charset="utf-8"></head><body>
      <h1>Quotation 4711</h1>
      <p>Dear Ms Brückner, our office has fixed the first offer at 1,250.00 € for the
      <b>whole</b> <i>order</i>, “as agreed”.</p>
      <p style="text-align: justify">%s</p>
      <p style="color: white; background: navy">Delivery takes fourteen days.</p>
      <table border="1" cellpadding="6"><tr><td>Item</td><td>Price</td></tr>
      <tr><td>Flange</td><td>12.50</td></tr><tr><td>Gasket</td><td>0.75</td></tr></table>
      <pre>first line
      second line
      third line</pre>
      <p style="page-break-before: always; font-family: sans-serif">Terms are on
      <a href="https://example.com/terms">our site</a>.</p></body></html>
      """
          .formatted("Goods remain ours until they are paid for in full. ".repeat(6));

  private static final String POSTSCRIPT =
      """
      %!PS
      /Courier findfont 11 scalefont setfont
      72 700 moveto (Dear customer,) show 72 686 moveto (your order has left) show
      72 672 moveto (our store today.) show
      /Times-Roman findfont 11 scalefont setfont
      72 658 moveto 2 0 32 (Please pay within) widthshow
      72 644 moveto 3 0 32 0.2 0 (thirty days, net.) awidthshow showpage
      """;

  @TempDir Path folder;

  @Test
  void ghostscript() throws Exception {
    assertReadAsPopplerDoes(distilled(POSTSCRIPT.getBytes(US_ASCII)), "thirty");
  }

  @Test
  void libreOfficeAndWhatOthersMakeOfIt() throws Exception {
    run(
        "soffice",
        "-env:UserInstallation=" + folder.resolve("profile").toUri(),
        "--headless",
        "--convert-to",
        "pdf:writer_web_pdf_Export",
        "--outdir",
        folder.toString(),
        letter().toString());
    assertEachRewritingIsRead();
  }

  @Test
  void chromiumAndWhatOthersMakeOfIt() throws Exception {
    run(
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--no-pdf-header-footer",
        "--user-data-dir=" + folder.resolve("profile"),
        "--print-to-pdf=" + folder.resolve("letter.pdf"),
        letter().toUri().toString());
    assertEachRewritingIsRead();
  }

  private void assertEachRewritingIsRead() throws Exception {
    byte[] pdf = Files.readAllBytes(folder.resolve("letter.pdf"));
    assertReadAsPopplerDoes(pdf, "Brückner,");
    assertReadAsPopplerDoes(Poppler.run(pdf, "pdftocairo", "-pdf", "-", "-"), "Brückner,");
    assertReadAsPopplerDoes(distilled(pdf), "Gasket");
  }

  private static void assertReadAsPopplerDoes(byte[] pdf, String word) throws Exception {
    Reply.Reading reading = Readings.read(new PdfReader(), Format.PDF, pdf, Pdf.NO_OCR);
    // LibreOffice describes each link.
    assertThat(Readings.removals(reading)).isSubsetOf("alt-text: our site");
    assertThat(Poppler.wordsOf(Readings.text(reading)))
        .contains(word)
        .isEqualTo(Poppler.words(pdf));
  }

  private static byte[] distilled(byte[] input) throws Exception {
    return Poppler.run(input, "gs", "-q", "-sstdout=%stderr", "-sDEVICE=pdfwrite", "-o", "-", "-");
  }

  private Path letter() throws Exception {
    return Files.writeString(folder.resolve("letter.html"), LETTER);
  }

  private static void run(String... command) throws Exception {
    Poppler.run(new byte[0], command);
  }
}
