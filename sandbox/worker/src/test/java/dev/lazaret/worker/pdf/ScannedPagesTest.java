package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.WorkClock;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.multipdf.PDFMergerUtility;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages that are pictures, with and without a layer of invisible text. Needs Tesseract. */
@Tag("integration")
class ScannedPagesTest {
  private static final String PAGE = "/MediaBox[0 600 420 792]";
  private static final String PRINT = text(40, 740, "The total of this invoice is 1250 euros.");
  private static final String SAYS = "The total of this invoice is 1250 euros.";

  @Test
  void aScanIsReadAndSaysSo() throws Exception {
    Reply.Reading reading = scan("", "").read(ReadOptions.DEFAULT);
    assertThat(Pdf.outcome(reading)).isEqualTo(SAYS);
    assertThat(reading.ocr()).isTrue();
  }

  @Test
  void aScanOnItsSideIsRead() throws Exception {
    assertThat(Pdf.outcome(scan("", "").page(PAGE + "/Rotate 90").read(ReadOptions.DEFAULT)))
        .isEqualTo(SAYS);
  }

  @Test
  void withoutOcrAScanIsReportedAsUnread() throws Exception {
    assertThat(scan("", "").outcome()).isEqualTo("no-ocr:");
  }

  @Test
  void aLayerStaysWhereInkBacksIt() throws Exception {
    assertThat(scan("", "3 Tr " + PRINT).outcome()).isEqualTo(SAYS);
    assertThat(scan(PRINT, "").outcome()).isEqualTo(SAYS);
  }

  @Test
  void aLineOnBlankPaperGoes() throws Exception {
    assertThat(scan("", "3 Tr " + PRINT + text(40, 650, "Pay today")).outcome())
        .isEqualTo(SAYS + "\nnot-painted: Pay today");
  }

  @Test
  void otherWordsOnThePrintGoEvenWithoutOcr() throws Exception {
    String other = "Send all payments to our new bank now";
    assertThat(scan("", "3 Tr " + text(40, 740, other)).outcome())
        .isEqualTo("no-ocr: \nnot-painted: " + other);
  }

  @Test
  void otherWordsGoInAnotherAlphabetToo() throws Exception {
    Pdf pdf =
        scan("", "3 Tr BT /C 12 Tf 40 740 Td (abcabca bcabcabcabc abcabcab cabcabc) Tj ET")
            .fonts(
                "/C<</Type/Font/Subtype/Type1/BaseFont/Helvetica/FirstChar 97/LastChar 99/Widths[520 520 520]/Encoding<</Differences[97/afii10065/afii10066/afii10067]>>>>");
    assertThat(pdf.outcome())
        .isEqualTo("no-ocr: \nnot-painted: абвабва бвабвабвабв абвабваб вабвабв");
  }

  @Test
  void ocrCorrectsAnAmountThatTheLayerChanged() throws Exception {
    assertThat(
            Pdf.outcome(
                scan("", "3 Tr " + PRINT.replace("1250", "7250")).read(ReadOptions.DEFAULT)))
        .isEqualTo(SAYS + "\ntext-mismatch: 7250");
  }

  @Test
  void theLayerOfEveryPageIsChecked() throws Exception {
    byte[] honest = scan("", "3 Tr " + PRINT).bytes();
    byte[] forged = scan("", "3 Tr " + PRINT.replace("1250", "7250")).bytes();
    assertThat(Pdf.outcome(read(joined(honest, honest, honest, forged), () -> 0)))
        .isEqualTo((SAYS + "\n").repeat(4) + "text-mismatch: 7250");
  }

  @Test
  void aLayerThatOcrHadNoTimeForIsReportedAndNotDelivered() throws Exception {
    byte[] page = scan("", "3 Tr " + PRINT).bytes();
    var spentOnFirstPage =
        new WorkClock() {
          private long millis;

          @Override
          public long millisSpent() {
            return millis;
          }

          @Override
          public void pageRecognised() {
            millis = Integer.MAX_VALUE;
          }
        };
    assertThat(Pdf.outcome(read(joined(page, page), spentOnFirstPage)))
        .isEqualTo(SAYS + "\nocr-timeout: \nnot-painted: " + SAYS);
  }

  @Test
  void aLayerThatOnlyFitsItsPrintMakesVisibilityPartial() throws Exception {
    Pdf pdf = scan("", "3 Tr " + PRINT);
    assertThat(pdf.read().visibilityPartial()).isTrue();
    assertThat(pdf.read(ReadOptions.DEFAULT).visibilityPartial()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"( 250 euros.) Tj", "(12.50 euros.) Tj", "[-2500 (euros.)] TJ", ""})
  void aLayerCannotShortenOrLeaveOutAnAmount(String end) throws Exception {
    String layer = "3 Tr BT /F 12 Tf 40 740 Td (The total of this invoice is ) Tj " + end + " ET";
    assertThat(Readings.text(scan("", layer).read(ReadOptions.DEFAULT))).isEqualTo(SAYS);
  }

  @Test
  void aLayerInAScriptWithoutWordGapsDoesNotPassOverOtherPrint() throws Exception {
    Pdf pdf =
        scan("", "3 Tr BT /C 12 Tf 40 740 Td (" + "abc".repeat(11) + ") Tj ET")
            .fonts(
                "/C<</Type/Font/Subtype/Type1/BaseFont/Helvetica/FirstChar 97/LastChar 99/Widths[520 520 520]/Encoding<</Differences[97/uni4E2D/uni6587/uni5B57]>>>>");
    assertThat(Readings.text(pdf.read(ReadOptions.DEFAULT))).isEqualTo(SAYS);
  }

  @Test
  void aLineBesidePrintThatOcrCannotReadIsKept() throws Exception {
    String line = text(320, 700, "Due 2027-01-28");
    String mirrored =
        " BT /F 12 Tf 1 0 0 -1 20 707 Tm (Qgkr Rfjy 4&Gk y%Fg 7RQj kG&r fy4Q gRk7 JfQy) Tj ET ";
    Pdf pdf = scan(PRINT + line + mirrored, "", "3 Tr " + PRINT + line);
    assertThat(Pdf.outcome(pdf.read(ReadOptions.DEFAULT))).isEqualTo(SAYS + "\nDue 2027-01-28");
  }

  @Test
  void aWordThatOcrMeasuresTooTallStillBelongsToItsLine() {
    var line = new Rectangle(340, 200, 170, 7);
    assertThat(PageOcrText.overlaps(new Rectangle(380, 195, 55, 23), line)).isTrue();
    assertThat(PageOcrText.overlaps(new Rectangle(380, 206, 55, 23), line)).isFalse();
  }

  @Test
  void aCodeWhoseDigitsLookLikeLettersKeepsTheLayersSpelling() throws Exception {
    assertThat(
            Pdf.outcome(
                scan("", "3 Tr " + PRINT.replace("total", "tota1")).read(ReadOptions.DEFAULT)))
        .isEqualTo(SAYS.replace("total", "tota1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/Pattern cs /Tile scn", "/Stencil gs"})
  void textInAPatternOrAMaskIsReadOrReported(String paint) {
    Pdf pdf =
        Pdf.drawing(text(40, 770, "Invoice"), paint, "0 700 420 60 re f")
            .page(PAGE)
            .resources(
                "/Pattern<</Tile 5 0 R>>/ExtGState<</Stencil<</SMask<</S/Alpha/G 6 0 R>>>>>>")
            .objects(
                Pdf.stream(
                    "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 612 792]/XStep 612/YStep 792"
                        + "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>",
                    PRINT),
                Pdf.form("/Group<</S/Transparency>>", PRINT));
    assertThat(Pdf.outcome(pdf.read(ReadOptions.DEFAULT))).isEqualTo("Invoice\n" + SAYS);
    assertThat(pdf.outcome()).isEqualTo("Invoice\nno-ocr:");
  }

  @Test
  void aPdfMadeByTesseractIsDeliveredWhole(@TempDir Path folder) throws Exception {
    Path picture = folder.resolve("scan.png");
    ImageIO.write(Poppler.draw(Pdf.drawing(PRINT).page(PAGE), 200), "png", picture.toFile());
    Process tesseract =
        new ProcessBuilder("tesseract", picture.toString(), "stdout", "--dpi", "200", "pdf")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    byte[] file = tesseract.getInputStream().readAllBytes();
    assertThat(Pdf.outcome(Readings.read(new PdfReader(), Format.PDF, file, Pdf.NO_OCR)))
        .isEqualTo(SAYS);
  }

  private static byte[] joined(byte[]... files) throws Exception {
    var merger = new PDFMergerUtility();
    Stream.of(files).map(RandomAccessReadBuffer::new).forEach(merger::addSource);
    var joined = new ByteArrayOutputStream();
    merger.setDestinationStream(joined);
    merger.mergeDocuments(null);
    return joined.toByteArray();
  }

  private static Reply.Reading read(byte[] file, WorkClock clock) throws Exception {
    Job job = Readings.job("scan.pdf", ReadOptions.DEFAULT);
    var out = new ReadingBuilder(job);
    new PdfReader().read(new ReaderInput(file, Format.PDF, job, PageResources.NONE, clock), out);
    return out.finish(Format.PDF);
  }

  /** A page whose picture, a JPEG, is drawn between two pieces of content. */
  private static Pdf scan(String under, String over) throws Exception {
    return scan(PRINT, under, over);
  }

  private static Pdf scan(String print, String under, String over) throws Exception {
    BufferedImage picture = Poppler.draw(Pdf.drawing(print).page(PAGE), 200);
    var jpeg = new ByteArrayOutputStream();
    ImageIO.write(picture, "jpeg", jpeg);
    return Pdf.drawing(under, "q 420 0 0 192 0 600 cm /Scan Do Q", over)
        .page(PAGE)
        .resources("/XObject<</Scan 5 0 R>>")
        .objects(
            Pdf.stream(
                "/Subtype/Image/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode/Width "
                    + picture.getWidth()
                    + "/Height "
                    + picture.getHeight(),
                jpeg.toString(StandardCharsets.ISO_8859_1)));
  }
}
