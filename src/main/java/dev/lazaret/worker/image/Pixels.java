package dev.lazaret.worker.image;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;

/** An opaque picture, one RGB value a pixel, row by row. */
public record Pixels(int width, int height, int[] rgb) {
  /** No image with more pixels is decoded: an A3 page at 600 dots an inch has 70 million. */
  public static final long MAX_DECODED = 150_000_000;

  /** Shares the memory of an image of type {@code TYPE_INT_RGB}. */
  public static Pixels of(BufferedImage image) {
    return new Pixels(
        image.getWidth(),
        image.getHeight(),
        ((DataBufferInt) image.getRaster().getDataBuffer()).getData());
  }

  /** Any image, scaled, as it looks on white paper. */
  static Pixels onPaper(BufferedImage image, double scale) {
    int width = Math.max(1, (int) (image.getWidth() * scale));
    int height = Math.max(1, (int) (image.getHeight() * scale));
    var paper = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = paper.createGraphics();
    graphics.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    graphics.drawImage(image, 0, 0, width, height, Color.WHITE, null);
    graphics.dispose();
    return of(paper);
  }

  /** The colour at a point; beyond the edge there is white paper. */
  public int at(int x, int y) {
    return x < 0 || y < 0 || x >= width || y >= height ? 0xffffff : rgb[y * width + x] & 0xffffff;
  }

  /** The brightness of a colour, from 0 to 255. */
  public static int grey(int rgb) {
    return (77 * (rgb >> 16 & 255) + 150 * (rgb >> 8 & 255) + 29 * (rgb & 255)) >> 8;
  }

  /** Three bytes a pixel. */
  public byte[] bytes() {
    var bytes = new byte[3 * rgb.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (rgb[i / 3] >> (16 - 8 * (i % 3)));
    }
    return bytes;
  }
}
