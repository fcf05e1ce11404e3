package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.image.Pixels;
import dev.lazaret.worker.main.DocumentReader;
import dev.lazaret.worker.office.Packages;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Pictures beside ordinary text, in PDF and Office files. Needs Tesseract. */
@Tag("integration")
class PicturesOfTextTest {
  private static final String LETTER =
      "Please let us know by Friday whether these prices suit you.";
  private static final String FIRST = "Oak boards cost 48 euros a metre.";
  private static final String SECOND = "Delivery takes another three weeks.";

  @Test
  void aPictureInAPdfIsReadInItsPlace() throws Exception {
    assertThat(outcome(pdf(prices()), ReadOptions.DEFAULT))
        .isEqualToIgnoringWhitespace(LETTER + FIRST + SECOND);
  }

  @Test
  void withoutOcrOrTimeItIsReported() throws Exception {
    assertThat(outcome(pdf(prices()), Pdf.NO_OCR)).isEqualTo(LETTER + "\nno-ocr:");
    Job job = Readings.job("letter", ReadOptions.DEFAULT);
    Reply late =
        DocumentReader.read(slide("", ""), job, PageResources.NONE, job.allowance()::millis);
    assertThat(Pdf.outcome((Reply.Reading) late)).startsWith("ocr-timeout:");
  }

  @Test
  void aLogoAPhotographAndABarCodeAreNeitherReadNorReported() throws Exception {
    var random = new Random(1);
    var photograph = new BufferedImage(600, 160, BufferedImage.TYPE_INT_RGB);
    Arrays.setAll(Pixels.of(photograph).rgb(), i -> 0x010101 * (i % 600 / 4 + random.nextInt(60)));
    BufferedImage bars = print("");
    Graphics2D graphics = bars.createGraphics();
    graphics.setColor(Color.BLACK);
    for (int x = 20; x < 580; x += 7 + random.nextInt(5)) {
      graphics.fillRect(x, 40, 2 + random.nextInt(3), 60);
    }
    for (BufferedImage picture :
        Arrays.asList(print(text(20, 50, "Northfield Timber")), photograph, bars)) {
      assertThat(outcome(pdf(picture), Pdf.NO_OCR)).isEqualTo(LETTER);
    }
  }

  @Test
  void whatASlideCropsAwayIsNotRead() throws Exception {
    assertThat(outcome(slide("<a:srcRect b='50000'/>", ""), ReadOptions.DEFAULT)).isEqualTo(FIRST);
  }

  @Test
  void aPictureThatIsPartlyCoveredIsReportedAndNotRead() throws Exception {
    String cover =
        "<p:sp><p:spPr>"
            + place(250_000)
            + "<a:solidFill><a:srgbClr val='000000'/></a:solidFill></p:spPr></p:sp>";
    assertThat(outcome(slide("", cover), ReadOptions.DEFAULT))
        .isEqualTo("unread-picture: \nunsupported-part:");
  }

  @Test
  void aPictureInRtfIsReported() throws Exception {
    String rtf =
        "{\\rtf1 "
            + LETTER
            + "\\par{\\pict\\pngblip "
            + HexFormat.of().formatHex(saved(prices(), "png"))
            + "}}";
    assertThat(outcome(rtf.getBytes(StandardCharsets.US_ASCII), ReadOptions.DEFAULT))
        .isEqualTo(LETTER + "\nunread-picture:");
  }

  private static String outcome(byte[] file, ReadOptions options) {
    return Pdf.outcome(
        (Reply.Reading)
            DocumentReader.read(file, Readings.job("letter", options), PageResources.NONE));
  }

  private static byte[] pdf(BufferedImage picture) throws IOException {
    return Pdf.drawing(text(72, 700, LETTER), "q 300 0 0 80 72 580 cm /I Do Q")
        .resources("/XObject<</I 5 0 R>>")
        .objects(
            Pdf.stream(
                "/Subtype/Image/Width 600/Height 160/BitsPerComponent 8/ColorSpace/DeviceRGB/Filter/DCTDecode",
                new String(saved(picture, "jpeg"), StandardCharsets.ISO_8859_1)))
        .bytes();
  }

  private static byte[] slide(String crop, String above) throws IOException {
    return new Packages(
            "presentationml",
            "presentation",
            "ppt/presentation.xml",
            "p:presentation",
            "<p:sldIdLst><p:sldId id='256' r:id='slide'/></p:sldIdLst><p:sldSz cx='9144000' cy='6858000'/>")
        .part(
            "ppt/presentation.xml",
            "slide",
            "ppt/slide.xml",
            "p:sld",
            "<p:cSld><p:spTree><p:pic><p:blipFill><a:blip r:embed='prices'/>%s</p:blipFill><p:spPr>%s</p:spPr></p:pic>%s</p:spTree></p:cSld>"
                .formatted(crop, place(1_000_000), above))
        .picture("ppt/slide.xml", "prices", saved(prices(), "png"))
        .bytes();
  }

  private static String place(int height) {
    return "<a:xfrm><a:off x='500000' y='500000'/><a:ext cx='3810000' cy='%d'/></a:xfrm>"
        .formatted(height);
  }

  private static BufferedImage prices() throws IOException {
    return print(text(20, 55, FIRST) + text(20, 20, SECOND));
  }

  private static BufferedImage print(String content) throws IOException {
    try (PDDocument page =
        Loader.loadPDF(Pdf.drawing(content).page("/MediaBox[0 0 300 80]").bytes())) {
      return new PDFRenderer(page).renderImage(0, 2);
    }
  }

  private static byte[] saved(BufferedImage image, String format) throws IOException {
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(image, format, bytes);
    return bytes.toByteArray();
  }
}
