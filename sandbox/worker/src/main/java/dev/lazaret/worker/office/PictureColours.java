package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReadingBuilder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** The colours of a picture that lies behind or over text. */
public final class PictureColours {
  /** A picture of one colour is small. A larger one is taken to have light and dark parts. */
  private static final int MAX_BYTES = 100_000;

  private static final long MAX_PIXELS = 16_000_000;
  private static final int SAMPLES_A_SIDE = 48;

  private PictureColours() {}

  public static OfficeFill fill(Supplier<byte[]> picture) {
    return new OfficeFill(() -> colours(picture.get()));
  }

  /** Reports a document that gave no text but has pictures, since those may hold text. */
  public static void reportUnread(ReadingBuilder out) {
    out.remove(RemovalRule.UNSUPPORTED_PART, "", "the document has only pictures");
  }

  private static List<Colour> colours(byte[] bytes) {
    try (var stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      if (!readers.hasNext()) {
        return OfficeFill.UNKNOWN.colours();
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(stream);
        return sample(reader, bytes.length);
      } finally {
        reader.dispose();
      }
    } catch (IOException | RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      return OfficeFill.UNKNOWN.colours();
    }
  }

  private static List<Colour> sample(ImageReader reader, int size) throws IOException {
    int width = reader.getWidth(0);
    int height = reader.getHeight(0);
    if (size > MAX_BYTES || (long) width * height > MAX_PIXELS) {
      boolean translucent = reader.getImageTypes(0).next().getColorModel().hasAlpha();
      return translucent ? OfficeFill.UNKNOWN.colours() : List.of(Colour.BLACK, Colour.WHITE);
    }
    ImageReadParam sparse = reader.getDefaultReadParam();
    sparse.setSourceSubsampling(1 + width / SAMPLES_A_SIDE, 1 + height / SAMPLES_A_SIDE, 0, 0);
    BufferedImage image = reader.read(0, sparse);
    return Arrays.stream(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .distinct()
        .mapToObj(argb -> Colour.ofRgb(argb).withAlpha((argb >>> 24) / 255.0))
        .toList();
  }
}
