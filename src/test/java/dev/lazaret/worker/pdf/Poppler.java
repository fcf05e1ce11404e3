package dev.lazaret.worker.pdf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.worker.image.Pixels;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Draws a PDF with pdftoppm, a renderer that shares no code with ours. */
final class Poppler {
  private Poppler() {}

  static BufferedImage draw(Pdf pdf, int dotsPerInch) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder("pdftoppm", "-cropbox", "-r", String.valueOf(dotsPerInch), "-")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(pdf.bytes());
    }
    byte[] picture = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).as("exit status of pdftoppm").isZero();
    String[] header = new String(picture, 0, 20, StandardCharsets.ISO_8859_1).split("\\s");
    var image =
        new BufferedImage(
            Integer.parseInt(header[1]), Integer.parseInt(header[2]), BufferedImage.TYPE_INT_RGB);
    int[] pixels = Pixels.of(image).rgb();
    for (int i = 0, at = picture.length - 3 * pixels.length; i < pixels.length; i++, at += 3) {
      pixels[i] =
          (picture[at] & 255) << 16 | (picture[at + 1] & 255) << 8 | (picture[at + 2] & 255);
    }
    return image;
  }
}
