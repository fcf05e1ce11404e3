package dev.lazaret.worker.pdf;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.image.Pixels;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.BitSet;

/** The pixels of a small area of a drawn page, counted row by row. */
final class PagePatch {
  private final Pixels pixels;
  private final Rectangle frame;

  PagePatch(RegionRenderer.Picture picture, Rectangle2D area) {
    pixels = picture.pixels();
    frame =
        Rectangles.transformed(area, picture.toPixels())
            .getBounds()
            .intersection(new Rectangle(pixels.width(), pixels.height()));
  }

  static boolean differ(int one, int other) {
    return one != other && Legibility.standsOut(Colour.ofRgb(one), Colour.ofRgb(other));
  }

  int size() {
    return frame.isEmpty() ? 0 : frame.width * frame.height;
  }

  int at(int index) {
    return pixels.at(frame.x + index % frame.width, frame.y + index / frame.width);
  }

  /** Returns the most frequent colour. */
  int ground() {
    var colours = new int[size()];
    Arrays.setAll(colours, this::at);
    Arrays.sort(colours);
    int ground = 0xffffff;
    int most = 0;
    int run = 0;
    for (int i = 0; i < colours.length; i++) {
      run = i > 0 && colours[i] == colours[i - 1] ? run + 1 : 1;
      if (run > most) {
        most = run;
        ground = colours[i];
      }
    }
    return ground;
  }

  /** Returns the share of its length, across or down, along which something stands out. */
  double inkedLength(int ground, boolean across) {
    if (size() == 0) {
      return 0;
    }
    var inked = new BitSet();
    for (int i = 0; i < size(); i++) {
      if (differ(at(i), ground)) {
        inked.set(across ? i % frame.width : i / frame.width);
      }
    }
    return (double) inked.cardinality() / (across ? frame.width : frame.height);
  }
}
