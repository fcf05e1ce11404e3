package dev.lazaret.worker.office;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.image.Pixels;
import dev.lazaret.worker.image.TextLines;
import dev.lazaret.worker.office.OfficeContent.Picture;
import dev.lazaret.worker.pdf.layout.Letter;
import dev.lazaret.worker.pdf.layout.PageLayoutAnalysis;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.apache.poi.hemf.usermodel.HemfPicture;
import org.apache.poi.hwmf.record.HwmfText;
import org.apache.poi.hwmf.usermodel.HwmfPicture;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.jspecify.annotations.Nullable;

/**
 * Deals with pictures that hold text. One is read only if we know what of it a person sees, since
 * OCR would otherwise deliver what is cropped or covered. The others are reported as unread.
 */
public final class OfficePictures {
  private static final Rectangle2D WHOLE = new Rectangle2D.Double(0, 0, 1, 1);
  private static final double SURVEY_PIXELS = 2.5e6;
  private static final double OCR_PIXELS = 16e6;

  /** Text in a screenshot has too few pixels for Tesseract, so such a picture is doubled. */
  private static final double SCREEN_PIXELS = 1.5e6;

  /** A metafile with fewer letters is a logo or a short formula. */
  private static final int METAFILE_LETTERS = 40;

  private final ReadingBuilder out;
  private final Ocr ocr;

  /** A picture that every slide repeats is dealt with once. */
  private final Set<Picture> seen = new HashSet<>();

  public OfficePictures(ReadingBuilder out) {
    this.out = out;
    ocr = new Ocr(out);
  }

  /** Reports a picture of unknown appearance if it holds text. */
  public void report(byte[] bytes, Place place) {
    if (!ocr.hasTime()) {
      ocr.reportUnread(place);
    } else if (metafileLetters(bytes) >= METAFILE_LETTERS
        || holdsText(decode(bytes, WHOLE, SURVEY_PIXELS))) {
      out.remove(RemovalRule.UNREAD_PICTURE, place, "", "how it is shown is not known");
    }
  }

  /** Returns the text of a picture that is not hidden. */
  List<Block> read(Picture picture, boolean mayBeCovered, Place place) {
    if (!seen.add(picture)) {
      return List.of();
    }
    byte[] bytes = picture.bytes().get();
    Picture.View view = picture.view();
    BufferedImage survey =
        view == null || mayBeCovered || !ocr.hasTime()
            ? null
            : decode(bytes, view.crop(), SURVEY_PIXELS);
    if (view == null || survey == null || isTranslucent(survey)) {
      report(bytes, place);
      return List.of();
    }
    if (!holdsText(survey)) {
      return List.of();
    }
    BufferedImage image = ocr.available() ? decode(bytes, view.crop(), OCR_PIXELS) : null;
    Optional<List<Letter>> words = image == null ? Optional.empty() : words(image, view, place);
    if (words.isEmpty()) {
      ocr.reportUnread(place);
      return List.of();
    }
    out.markOcr();
    return new PageLayoutAnalysis().page(words.get(), List.of(), place);
  }

  private Optional<List<Letter>> words(BufferedImage image, Picture.View view, Place place) {
    Pixels pixels =
        Pixels.onPaper(
            image, (double) image.getWidth() * image.getHeight() < SCREEN_PIXELS ? 2 : 1);
    double points = Math.min(view.width() / pixels.width(), view.height() / pixels.height());
    try {
      return ocr.readPrint(pixels, points, place).map(found -> largeEnough(found, place));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Letter> largeEnough(List<Ocr.Found> found, Place place) {
    var words = new ArrayList<Letter>();
    var tiny = new ArrayList<String>();
    for (Ocr.Found word : found) {
      if (Legibility.largeEnough(word.letter().size())) {
        words.add(word.letter());
      } else {
        tiny.add(word.letter().text());
      }
    }
    out.remove(RemovalRule.TINY, place, String.join(" ", tiny), "in a picture");
    return words;
  }

  private static boolean holdsText(@Nullable BufferedImage image) {
    return image != null
        && (TextLines.holdsText(Pixels.onPaper(image, 1))
            || (isTranslucent(image) && TextLines.holdsText(Pixels.on(Color.BLACK, image, 1))));
  }

  /** The rounded corners of a screenshot do not count. */
  private static boolean isTranslucent(BufferedImage image) {
    if (!image.getColorModel().hasAlpha()) {
      return false;
    }
    int width = image.getWidth();
    int[] argb = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
    return Arrays.stream(argb).filter(pixel -> pixel >>> 24 < 250).count() > argb.length / 1000;
  }

  /** Returns a part of a bitmap, or null if the bytes are not one that can be decoded. */
  private static @Nullable BufferedImage decode(byte[] bytes, Rectangle2D crop, double maxPixels) {
    try (var stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      if (!readers.hasNext()) {
        return null;
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(stream, true, true);
        double width = reader.getWidth(0);
        double height = reader.getHeight(0);
        var region =
            new Rectangle(
                (int) (crop.getX() * width),
                (int) (crop.getY() * height),
                (int) (crop.getWidth() * width),
                (int) (crop.getHeight() * height));
        if (width * height > Pixels.MAX_DECODED
            || !TextLines.hasRoom(region.width / 2.0, region.height)) {
          return null;
        }
        int step = (int) Math.ceil(Math.sqrt(region.getWidth() * region.height / maxPixels));
        ImageReadParam parameters = reader.getDefaultReadParam();
        parameters.setSourceRegion(region);
        parameters.setSourceSubsampling(step, step, 0, 0);
        return reader.read(0, parameters);
      } finally {
        reader.dispose();
      }
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      return null;
    }
  }

  /** A table that is pasted as a picture is often a metafile, which draws its text as text. */
  private static int metafileLetters(byte[] bytes) {
    int letters = 0;
    try {
      var in = new ByteArrayInputStream(bytes);
      Iterable<?> records =
          switch (FileMagic.valueOf(bytes)) {
            case EMF -> new HemfPicture(in);
            case WMF -> new HwmfPicture(in).getRecords();
            default -> List.of();
          };
      for (Object each : records) {
        if (each instanceof HwmfText.WmfExtTextOut text) {
          letters +=
              text.getText(StandardCharsets.ISO_8859_1).replaceAll("[\\s\\x00]", "").length();
        } else if (each instanceof HwmfText.WmfTextOut text) {
          letters += text.getText(StandardCharsets.ISO_8859_1).strip().length();
        }
      }
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
    }
    return letters;
  }
}
