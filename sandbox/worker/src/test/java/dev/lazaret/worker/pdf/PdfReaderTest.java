package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.PagePicture;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.UnreadableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole files: locked, damaged, too long, or with things that would run. */
class PdfReaderTest {
  private static final String LETTER = text(100, 700, "Dear customer");

  @ParameterizedTest
  @ValueSource(ints = {40, 128, 256})
  void aFileThatOpensWithoutAPasswordIsRead(int keyBits) throws IOException {
    assertThat(Pdf.outcome(read(encrypted("", keyBits)))).isEqualTo("Dear customer");
    assertFails(encrypted("open sesame", keyBits), Failure.PASSWORD);
  }

  @Test
  void aFileCutShortAnywhereIsRefused() {
    byte[] whole = Pdf.drawing(LETTER).bytes();
    for (int length = 20; length < whole.length - 20; length += 23) {
      assertFails(Arrays.copyOf(whole, length), Failure.TRUNCATED);
    }
  }

  @Test
  void bytesAroundAFileAndAStaleIndexDoNoHarm() {
    String file = new String(Pdf.drawing(LETTER).bytes(), StandardCharsets.ISO_8859_1);
    for (String saved : List.of("\r\n" + file + "\0\0\0\0", file.replace("\n", "\r\n"))) {
      assertThat(Pdf.outcome(read(saved.getBytes(StandardCharsets.ISO_8859_1))))
          .isEqualTo("Dear customer");
    }
  }

  @Test
  void damagedContentIsReportedAndTheRestIsRead() {
    Pdf pdf =
        Pdf.drawing(LETTER)
            .page("/Contents[4 0 R 5 0 R]")
            .objects(Pdf.stream("/Filter/FlateDecode", "x\u009c\u00ff\u00ff\u00ff\u00ff"));
    assertThat(pdf.outcome()).isEqualTo("Dear customer\nunreadable-part:");
  }

  @Test
  void textUnderAnImageThatCannotBeDecodedIsNotTrusted() {
    Reply.Reading reading =
        Pdf.drawing(LETTER, text(100, 600, "Pay today"), "100 0 0 30 90 590 cm /X Do")
            .resources("/XObject<</X 5 0 R>>")
            .objects(
                Pdf.stream(
                    "/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8/Width 9/Height 9/Mask[1 1]/Filter/DCTDecode",
                    "not a picture"))
            .read();
    assertThat(Pdf.outcome(reading)).isEqualTo("Dear customer\ncovered: Pay today");
    assertThat(reading.visibilityPartial()).isTrue();
  }

  @Test
  void textOutsideATextObjectIsRead() {
    assertThat(Pdf.drawing("/F 12 Tf 100 700 Td (Dear customer) Tj").outcome())
        .isEqualTo("Dear customer");
  }

  @Test
  void textInAFontThatIsMissingIsNotDelivered() {
    assertThat(Pdf.drawing(LETTER, "BT /Missing 12 Tf 100 600 Td (Pay today) Tj ET").outcome())
        .isEqualTo("Dear customer\nnot-painted: Pay today\nunreadable-part:");
  }

  @Test
  void aFormThatDrawsItselfEnds() {
    Pdf pdf =
        Pdf.drawing("/X Do")
            .resources("/XObject<</X 5 0 R>>")
            .objects(Pdf.form("", LETTER + "/X Do"));
    assertThat(Readings.text(pdf.read())).isEqualTo("Dear customer");
  }

  @Test
  void thePageLimitIsExact() throws IOException {
    int limit = Readings.ALLOWANCE.pages();
    assertThat(read(blankPages(limit)).blocks()).isEmpty();
    assertFails(blankPages(limit + 1), Failure.TOO_MANY_PAGES);
  }

  @Test
  void actionsAreReportedAndNavigationIsNot() {
    Pdf pdf =
        Pdf.drawing(LETTER)
            .catalog(
                "/OpenAction 5 0 R/Names<</JavaScript<</Names[(a)<</S/JavaScript/JS(two)>>]>>>>")
            .page(
                "/AA<</O<</S/URI/URI(https://example.com/)>>>>/Annots[<</Subtype/Link/Rect[0 0 9 9]/A<</S/Launch/F(notes.txt)>>>>]")
            .objects("<</S/GoTo/D[3 0 R/Fit]/Next[5 0 R<</S/JavaScript/JS(one)>>]>>");
    assertThat(Readings.removals(pdf.read()))
        .containsExactlyInAnyOrder(
            "pdf-action: one",
            "pdf-action: two",
            "pdf-action: notes.txt",
            "pdf-action: https://example.com/");
  }

  @Test
  void anEmbeddedFileIsReportedAndNotDelivered() {
    Pdf pdf =
        Pdf.drawing(LETTER)
            .catalog("/Names<</EmbeddedFiles<</Names[(a)<</F(a.txt)/EF<</F 5 0 R>>>>]>>>>")
            .objects(Pdf.stream("", "Pay today"));
    assertThat(pdf.outcome()).isEqualTo("Dear customer\nembedded-object:");
  }

  @Test
  void aPageIsDrawnOnlyOnRequest() {
    Pdf pdf = Pdf.drawing(LETTER, "1 0 0 rg 0 0 100 100 re f").page("/Rotate 90");
    assertThat(pdf.read().pictures()).isEmpty();
    PagePicture picture =
        pdf.read(new ReadOptions(Set.of(), false, false, List.of(1, 7))).pictures().get(0);
    assertThat(List.of(picture.widthPoints(), picture.heightPoints())).containsExactly(792f, 612f);
    assertThat(picture.rgb()).hasSize(3 * picture.width() * picture.height()).startsWith(255, 0, 0);
  }

  private static byte[] encrypted(String password, int keyBits) throws IOException {
    try (PDDocument document = Loader.loadPDF(Pdf.drawing(LETTER).bytes())) {
      var policy = new StandardProtectionPolicy("owner", password, new AccessPermission(0));
      policy.setEncryptionKeyLength(keyBits);
      document.protect(policy);
      return saved(document);
    }
  }

  private static byte[] blankPages(int pages) throws IOException {
    try (var document = new PDDocument()) {
      for (int i = 0; i < pages; i++) {
        document.addPage(new PDPage());
      }
      return saved(document);
    }
  }

  private static byte[] saved(PDDocument document) throws IOException {
    var bytes = new ByteArrayOutputStream();
    document.save(bytes);
    return bytes.toByteArray();
  }

  private static Reply.Reading read(byte[] file) {
    return Readings.read(new PdfReader(), Format.PDF, file, Pdf.NO_OCR);
  }

  private static void assertFails(byte[] file, Failure failure) {
    assertThatExceptionOfType(UnreadableException.class)
        .isThrownBy(() -> read(file))
        .extracting(UnreadableException::failure)
        .isEqualTo(failure);
  }
}
