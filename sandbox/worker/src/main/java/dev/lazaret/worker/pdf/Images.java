package dev.lazaret.worker.pdf;

import java.awt.Paint;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceGray;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceRGB;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.jspecify.annotations.Nullable;

/** Supplies an image's pixels to PDFBox where its own decoding is slow or wrong. */
final class Images {
  private interface Decoder {
    @Nullable BufferedImage decode(Object[] arguments) throws IOException;
  }

  /** Any of these keys changes the meaning of an image's samples. */
  private static final List<COSName> MODIFIERS =
      List.of(
          COSName.DECODE,
          COSName.DECODE_PARMS,
          COSName.DP,
          COSName.MASK,
          COSName.SMASK,
          COSName.IMAGE_MASK);

  private Images() {}

  /**
   * Returns a stencil in a plain colour. PDFBox would apply a soft mask twice, once in the wrong
   * place.
   */
  static PDImage inked(PDImage stencil, Paint ink) {
    return replacing(stencil, "getStencilImage", arguments -> stencil.getStencilImage(ink));
  }

  /**
   * Returns the same image, quicker to draw if it is a scanner's plain JPEG. PDFBox copies the
   * pixels of those several times, which takes longer than decoding them.
   */
  static PDImage quick(PDImage image) throws IOException {
    return image instanceof PDImageXObject object && isPlain(object)
        ? replacing(image, "getImage", arguments -> decode(object, (Integer) arguments[1]))
        : image;
  }

  /** Wraps the image in a proxy, since PDFBox's image classes are final and offer no other hook. */
  private static PDImage replacing(PDImage image, String name, Decoder decoder) {
    return (PDImage)
        Proxy.newProxyInstance(
            PDImage.class.getClassLoader(),
            new Class<?>[] {PDImage.class},
            (proxy, method, arguments) -> {
              BufferedImage pixels =
                  method.getName().equals(name) && arguments != null
                      ? decoder.decode(arguments)
                      : null;
              try {
                return pixels != null ? pixels : method.invoke(image, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  private static boolean isPlain(PDImageXObject image) throws IOException {
    return image.getStream().getFilters().equals(List.of(COSName.DCT_DECODE))
        && MODIFIERS.stream().noneMatch(image.getCOSObject()::containsKey)
        && (image.getColorSpace() instanceof PDDeviceRGB
            || image.getColorSpace() instanceof PDDeviceGray);
  }

  /** Decodes the image, or returns null if the data contradicts its dictionary. */
  private static @Nullable BufferedImage decode(PDImageXObject image, int step) {
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    try (InputStream raw = image.getCOSObject().createRawInputStream();
        var stream =
            new MemoryCacheImageInputStream(new ByteArrayInputStream(raw.readAllBytes()))) {
      reader.setInput(stream, true, true);
      int bands = image.getColorSpace().getNumberOfComponents();
      if (reader.getWidth(0) != image.getWidth() || reader.getHeight(0) != image.getHeight()) {
        return null;
      }
      ImageReadParam parameters = reader.getDefaultReadParam();
      parameters.setSourceSubsampling(step, step, 0, 0);
      BufferedImage pixels = reader.read(0, parameters);
      return pixels.getType()
              == (bands == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR)
          ? pixels
          : null;
    } catch (IOException e) {
      return null;
    } finally {
      reader.dispose();
    }
  }
}
