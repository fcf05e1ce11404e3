package dev.lazaret.worker.image;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Arrays;
import java.util.List;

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

  /** Returns any image, scaled, as it looks on white paper. */
  public static Pixels onPaper(BufferedImage image, double scale) {
    return on(Color.WHITE, image, scale);
  }

  public static Pixels on(Color ground, BufferedImage image, double scale) {
    int width = Math.max(1, (int) (image.getWidth() * scale));
    int height = Math.max(1, (int) (image.getHeight() * scale));
    var paper = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = paper.createGraphics();
    graphics.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    graphics.drawImage(image, 0, 0, width, height, ground, null);
    graphics.dispose();
    return of(paper);
  }

  /** Returns the colour at a point; beyond the edge there is white paper. */
  public int at(int x, int y) {
    return x < 0 || y < 0 || x >= width || y >= height ? 0xffffff : rgb[y * width + x] & 0xffffff;
  }

  /** Returns the brightness of a colour, from 0 to 255. */
  public static int grey(int rgb) {
    return (77 * (rgb >> 16 & 255) + 150 * (rgb >> 8 & 255) + 29 * (rgb & 255)) >> 8;
  }

  /** Returns the picture as three bytes for each pixel. */
  public byte[] bytes() {
    var bytes = new byte[3 * rgb.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (rgb[i / 3] >> (16 - 8 * (i % 3)));
    }
    return bytes;
  }

  public Pixels part(Rectangle box) {
    var part = new int[box.width * box.height];
    for (int y = 0; y < box.height; y++) {
      for (int x = 0; x < box.width; x++) {
        part[y * box.width + x] = at(box.x + x, box.y + y);
      }
    }
    return new Pixels(box.width, box.height, part);
  }

  /** Returns a copy that keeps the given boxes and has plain background everywhere else. */
  public Pixels only(List<Rectangle> boxes) {
    var kept = new int[rgb.length];
    Arrays.fill(
        kept,
        InkMask.of(this, boxes.get(0).intersection(new Rectangle(width, height))).groundColour());
    for (Rectangle box : boxes) {
      Rectangle inside = box.intersection(new Rectangle(width, height));
      for (int y = inside.y; y < inside.y + inside.height && inside.width > 0; y++) {
        System.arraycopy(rgb, y * width + inside.x, kept, y * width + inside.x, inside.width);
      }
    }
    return new Pixels(width, height, kept);
  }

  /** Returns the picture with some boxes painted out, each in the colour of its own ground. */
  public Pixels without(List<Rectangle> boxes) {
    if (boxes.isEmpty()) {
      return this;
    }
    int[] rest = rgb.clone();
    for (Rectangle box : boxes) {
      int ground = InkMask.of(this, box).groundColour();
      Rectangle inside =
          new Rectangle(box.x - 2, box.y - 2, box.width + 4, box.height + 4)
              .intersection(new Rectangle(width, height));
      for (int y = inside.y; y < inside.y + inside.height && inside.width > 0; y++) {
        Arrays.fill(rest, y * width + inside.x, y * width + inside.x + inside.width, ground);
      }
    }
    return new Pixels(width, height, rest);
  }

  /** Returns the picture with at most that many pixels, by leaving out rows and columns. */
  Pixels reduced(double maxPixels) {
    int step = (int) Math.ceil(Math.sqrt(rgb.length / maxPixels));
    if (step <= 1) {
      return this;
    }
    int across = Math.max(1, width / step);
    int down = Math.max(1, height / step);
    var kept = new int[across * down];
    Arrays.setAll(kept, i -> at(i % across * step, i / across * step));
    return new Pixels(across, down, kept);
  }

  /** Returns only the ink in some boxes, as black on white however pale it is. */
  Pixels darkened(List<Rectangle> boxes) {
    var dark = new int[rgb.length];
    Arrays.fill(dark, 0xffffff);
    for (Rectangle box : boxes) {
      InkMask ink = InkMask.of(this, box);
      // The outlines of the palest letters are broken, so a line goes on beyond its box.
      var around = new Rectangle(box);
      around.grow(4 * box.height, box.height / 2);
      Rectangle inside = around.intersection(new Rectangle(width, height));
      for (int y = inside.y; y < inside.y + inside.height; y++) {
        for (int x = inside.x; x < inside.x + inside.width; x++) {
          dark[y * width + x] = ink.darkened(at(x, y));
        }
      }
    }
    return new Pixels(width, height, dark);
  }

  /** Returns the picture after some quarter turns clockwise. */
  Pixels turned(int quarters) {
    if (quarters == 0) {
      return this;
    }
    var turned = new int[rgb.length];
    for (int i = 0; i < turned.length; i++) {
      turned[i] = at(i / height, height - 1 - i % height);
    }
    return new Pixels(height, width, turned).turned(quarters - 1);
  }
}
