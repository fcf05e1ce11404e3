package dev.lazaret.worker.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.UnreadableException;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Needs Tesseract. */
@Tag("integration")
class ImageReaderTest {
  private static final String SAYS = "The ferry leaves at seven";
  private static final ReadOptions NO_OCR = new ReadOptions(Set.of(), false, false, List.of());

  @ParameterizedTest
  @CsvSource({"PNG, png", "JPEG, jpeg", "TIFF, tiff"})
  void textIsReadAndMarkedAsOcr(Format format, String name) throws Exception {
    Reply.Reading reading =
        Readings.read(
            new ImageReader(), format, saved(notice(Color.WHITE, Color.BLACK, SAYS), name));
    assertThat(Readings.text(reading)).isEqualTo(SAYS);
    assertThat(reading.ocr()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"0", "1", "2"})
  void aPictureThatOcrHadNoTimeForIsRefused(int answersInTime) throws Exception {
    Job job = Readings.job("scan.png", ReadOptions.DEFAULT);
    var asked = new AtomicInteger();
    var input =
        new ReaderInput(
            saved(notice(Color.WHITE, Color.BLACK, SAYS), "png"),
            Format.PNG,
            job,
            PageResources.NONE,
            () -> asked.getAndIncrement() < answersInTime ? 0 : job.allowance().millis());

    assertThatThrownBy(() -> new ImageReader().read(input, new ReadingBuilder(job)))
        .isInstanceOfSatisfying(
            UnreadableException.class, e -> assertThat(e.failure()).isEqualTo(Failure.TIMEOUT));
  }

  @Test
  void lightTextOnADarkGroundIsRead() throws Exception {
    assertThat(Readings.text(read(notice(Color.BLUE, Color.WHITE, SAYS)))).isEqualTo(SAYS);
  }

  @Test
  void faintTextThatTesseractCanReadIsRemoved() throws Exception {
    Reply.Reading reading = read(notice(Color.WHITE, new Color(0xf6f6f6), SAYS));
    assertThat(Readings.text(reading)).isEmpty();
    assertThat(Readings.removals(reading)).containsExactly("faint: " + SAYS);
  }

  @Test
  void greyTextBesideBlackIsRead() throws Exception {
    BufferedImage image = notice(Color.WHITE, Color.BLACK, SAYS);
    write(image, new Color(0xc0c0c0), "Tickets are sold on board", 150);
    write(image, new Color(0xf8f8f8), "Pay today", 230);
    Reply.Reading reading = read(image);
    assertThat(Readings.text(reading))
        .isEqualToIgnoringWhitespace(SAYS + " Tickets are sold on board");
    assertThat(Readings.removals(reading)).containsExactly("faint: Pay today");
  }

  @ParameterizedTest
  @CsvSource({"1", "2", "3"})
  void aTurnedPictureIsTurnedBack(int quarters) throws Exception {
    Pixels turned = Pixels.of(notice(Color.WHITE, Color.BLACK, SAYS)).turned(quarters);
    var image = new BufferedImage(turned.width(), turned.height(), BufferedImage.TYPE_INT_RGB);
    System.arraycopy(turned.rgb(), 0, Pixels.of(image).rgb(), 0, turned.rgb().length);
    assertThat(Readings.text(read(image))).isEqualTo(SAYS);
  }

  @Test
  void gibberishIsReportedAndNotDelivered() throws Exception {
    BufferedImage notice = notice(Color.WHITE, Color.BLACK, SAYS + " from the harbour");
    var mirrored = new BufferedImage(700, 260, BufferedImage.TYPE_INT_RGB);
    mirrored.createGraphics().drawImage(notice, 700, 0, -700, 260, null);
    Reply.Reading reading = read(mirrored);
    assertThat(Readings.text(reading)).isEmpty();
    assertThat(Readings.removals(reading)).containsExactly("unread-picture: ");
  }

  @Test
  void theLanguageOfTheTextIsUsed() throws Exception {
    String german = "Die Rechnung für Frau Brückner ist fällig";
    assertThat(Readings.text(read(notice(Color.WHITE, Color.BLACK, german)))).isEqualTo(german);
  }

  @Test
  void textInTransparentPixelsIsNotRead() throws Exception {
    var image = new BufferedImage(700, 260, BufferedImage.TYPE_INT_ARGB);
    BufferedImage notice = notice(Color.WHITE, Color.BLACK, SAYS);
    for (int i = 0; i < 700 * 260; i++) {
      image.setRGB(i % 700, i / 700, notice.getRGB(i % 700, i / 700) & 0xffffff);
    }
    assertThat(read(image).blocks()).isEmpty();
  }

  @Test
  void withoutOcrAnImageIsUnreadAndAnIconIsNot() throws Exception {
    byte[] notice = saved(notice(Color.WHITE, Color.BLACK, SAYS), "png");
    byte[] icon = saved(new BufferedImage(32, 32, BufferedImage.TYPE_INT_RGB), "png");
    assertThat(Readings.removals(Readings.read(new ImageReader(), Format.PNG, notice, NO_OCR)))
        .containsExactly("no-ocr: ");
    assertThat(Readings.read(new ImageReader(), Format.PNG, icon, NO_OCR).removals()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"PNG, png", "JPEG, jpeg"})
  void anImageCutShortIsRefused(Format format, String name) throws Exception {
    byte[] whole = saved(notice(Color.WHITE, Color.BLACK, SAYS), name);
    assertThatExceptionOfType(UnreadableException.class)
        .isThrownBy(
            () -> Readings.read(new ImageReader(), format, Arrays.copyOf(whole, whole.length / 2)))
        .extracting(UnreadableException::failure)
        .isEqualTo(Failure.TRUNCATED);
  }

  private static BufferedImage notice(Color ground, Color ink, String words) throws Exception {
    var image = new BufferedImage(700, 260, BufferedImage.TYPE_INT_RGB);
    Arrays.fill(Pixels.of(image).rgb(), ground.getRGB());
    write(image, ink, words, 70);
    return image;
  }

  private static void write(BufferedImage image, Color ink, String words, int baseline)
      throws Exception {
    try (InputStream font =
        Loader.class.getResourceAsStream("resources/ttf/LiberationSans-Regular.ttf")) {
      Graphics2D graphics = image.createGraphics();
      graphics.setRenderingHint(
          RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
      graphics.setFont(Font.createFont(Font.TRUETYPE_FONT, font).deriveFont(30f));
      graphics.setColor(ink);
      graphics.drawString(words, 40, baseline);
    }
  }

  private static byte[] saved(BufferedImage image, String format) throws IOException {
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(image, format, bytes);
    return bytes.toByteArray();
  }

  private static Reply.Reading read(BufferedImage image) throws IOException {
    return Readings.read(new ImageReader(), Format.PNG, saved(image, "png"));
  }
}
