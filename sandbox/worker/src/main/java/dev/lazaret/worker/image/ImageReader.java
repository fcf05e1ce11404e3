package dev.lazaret.worker.image;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.PagePicture;
import dev.lazaret.wire.Place;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.pdf.layout.PageLayoutAnalysis;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads the text in an image by OCR. */
public final class ImageReader implements FormatReader {
  /** An image within these bounds is an icon, a logo, a spacer or a tracking pixel. */
  private static final int SMALL_SIDE = 320;

  private static final int SMALL_AREA = 40_000;
  private static final int THIN = 8;

  /** An A4 page at 400 dots an inch has 15 million pixels; more detail does not help OCR. */
  private static final double MAX_PIXELS = 16e6;

  /** Text in a screenshot has too few pixels for Tesseract, so such an image is doubled. */
  private static final double SCREEN_PIXELS = 1.5e6;

  /** An image has no paper size: its longer side counts as that of an A4 page. */
  private static final float PAGE_POINTS = 842;

  private static final double PICTURE_SIDE = 1170;

  @Override
  public void read(ReaderInput input, ReadingBuilder out) throws IOException {
    var ocr = new Ocr(input, out);
    var layout = new PageLayoutAnalysis();
    javax.imageio.ImageReader decoder =
        ImageIO.getImageReadersByMIMEType(input.format().mediaType()).next();
    try (var stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(input.bytes()))) {
      decoder.setInput(stream, false, true);
      if (input.format() == Format.JPEG && !endsItsLastScan(input.bytes())) {
        throw new UnreadableException(Failure.TRUNCATED);
      }
      int pages = input.format() == Format.TIFF ? decoder.getNumImages(true) : 1;
      out.checkPages(pages);
      for (int page = 1; page <= pages; page++) {
        if (input.job().options().pictures().contains(page)) {
          out.picture(picture(decode(decoder, page), page));
        }
        if (!isDecoration(decoder.getWidth(page - 1), decoder.getHeight(page - 1))) {
          Place place = Place.onPage(page);
          Optional<List<Ocr.Found>> words =
              ocr.available() ? recognise(decode(decoder, page), ocr, place) : Optional.empty();
          if (words.isPresent()) {
            out.markOcr();
            layout
                .page(words.get().stream().map(Ocr.Found::letter).toList(), List.of(), place)
                .forEach(out::add);
          } else {
            ocr.reportUnread(place);
          }
        }
      }
      ocr.finish(pages);
    } catch (EOFException | IIOException e) {
      boolean cut = e instanceof EOFException || e.getCause() instanceof EOFException;
      throw new UnreadableException(cut ? Failure.TRUNCATED : Failure.MALFORMED, e);
    } finally {
      decoder.dispose();
    }
  }

  private static boolean isDecoration(long width, long height) {
    return Math.min(width, height) < THIN
        || (Math.max(width, height) <= SMALL_SIDE && width * height <= SMALL_AREA);
  }

  /** The decoder paints the missing part of a cut-off JPEG grey, and says nothing. */
  private static boolean endsItsLastScan(byte[] jpeg) {
    for (int i = jpeg.length - 2; i >= 0; i--) {
      if (jpeg[i] == (byte) 0xff && jpeg[i + 1] == (byte) 0xd9) {
        return true;
      }
      // This finds a start-of-scan marker. Its header's length tells it from trailing data.
      if (jpeg[i] == (byte) 0xff
          && jpeg[i + 1] == (byte) 0xda
          && i + 4 < jpeg.length
          && jpeg[i + 2] == 0
          && jpeg[i + 3] == 6 + 2 * jpeg[i + 4]) {
        return false;
      }
    }
    return false;
  }

  private static BufferedImage decode(javax.imageio.ImageReader decoder, int page)
      throws IOException {
    long pixels = (long) decoder.getWidth(page - 1) * decoder.getHeight(page - 1);
    if (pixels > Pixels.MAX_DECODED) {
      throw new UnreadableException(Failure.TOO_LARGE);
    }
    int step = (int) Math.ceil(Math.sqrt(pixels / MAX_PIXELS));
    ImageReadParam parameters = decoder.getDefaultReadParam();
    parameters.setSourceSubsampling(step, step, 0, 0);
    return decoder.read(page - 1, parameters);
  }

  private static Optional<List<Ocr.Found>> recognise(BufferedImage image, Ocr ocr, Place place)
      throws IOException {
    Pixels pixels =
        Pixels.onPaper(
            image, (double) image.getWidth() * image.getHeight() < SCREEN_PIXELS ? 2 : 1);
    return ocr.readPrint(pixels, PAGE_POINTS / Math.max(pixels.width(), pixels.height()), place);
  }

  private static PagePicture picture(BufferedImage image, int page) {
    int side = Math.max(image.getWidth(), image.getHeight());
    Pixels pixels = Pixels.onPaper(image, Math.min(1, PICTURE_SIDE / side));
    float points = PAGE_POINTS / side;
    return new PagePicture(
        page,
        image.getWidth() * points,
        image.getHeight() * points,
        pixels.width(),
        pixels.height(),
        pixels.bytes());
  }
}
