package dev.lazaret.worker.pdf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.worker.image.Pixels;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Draws and reads a PDF with Poppler, which shares no code with us. */
final class Poppler {
  private Poppler() {}

  /** The words that pdftotext finds, in the order of drawing. */
  static List<String> words(byte[] pdf) throws IOException, InterruptedException {
    return wordsOf(new String(run(pdf, "pdftotext", "-raw", "-", "-"), StandardCharsets.UTF_8));
  }

  static List<String> wordsOf(String text) {
    return List.of(GlyphText.folded(text).strip().split("\\s+"));
  }

  /** What a program writes when it is given this input. */
  static byte[] run(byte[] input, String... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    byte[] output = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).as("exit status of " + command[0]).isZero();
    return output;
  }

  static BufferedImage draw(Pdf pdf, int dotsPerInch) throws IOException, InterruptedException {
    byte[] picture =
        run(pdf.bytes(), "pdftoppm", "-cropbox", "-r", String.valueOf(dotsPerInch), "-");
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
