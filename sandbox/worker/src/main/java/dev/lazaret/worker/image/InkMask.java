package dev.lazaret.worker.image;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;

/**
 * Separates ink from background in a small part of a picture, and recognises the texture of print.
 */
public final class InkMask {
  private final Pixels patch;
  private final int ground;
  private final int peak;
  private final int inkColour;
  private final int groundColour;
  private final double flatShare;

  public InkMask(Pixels patch) {
    this.patch = patch;
    var counts = new int[256];
    var examples = new int[256];
    for (int rgb : patch.rgb()) {
      counts[Pixels.grey(rgb)]++;
      examples[Pixels.grey(rgb)] = rgb;
    }
    int size = patch.rgb().length;
    ground = level(counts, 0.5 * size);
    // These are the darkest and the lightest level, if specks are ignored.
    int dark = level(counts, 0.015 * size);
    int light = level(counts, 0.985 * size);
    int ink = ground - dark >= light - ground ? dark : light;
    peak = ink - ground;
    inkColour = examples[ink];
    groundColour = examples[ground];
    int flat = 0;
    for (int level = 0; level < 256; level++) {
      flat += Math.abs(level - ground) <= 0.15 * Math.abs(peak) ? counts[level] : 0;
    }
    flatShare = (double) flat / size;
  }

  /** Returns the ink in a box, with a little of the ground around it. */
  static InkMask of(Pixels picture, Rectangle box) {
    return new InkMask(
        picture.part(
            new Rectangle(
                box.x - 2, box.y - 2, Math.max(0, box.width) + 4, Math.max(0, box.height) + 4)));
  }

  /** Returns the patches of a picture that look like print. */
  public static List<Rectangle> print(Pixels picture, int lineHeight) {
    var found = new ArrayList<Rectangle>();
    for (int y = 0; y < picture.height(); y += lineHeight) {
      for (int x = 0; x < picture.width(); x += 4 * lineHeight) {
        var patch = new Rectangle(x, y, 4 * lineHeight, lineHeight);
        var ink = new InkMask(picture.part(patch));
        if (ink.onPlainGround() && ink.strokes(0, patch.width) >= 7) {
          found.add(patch);
        }
      }
    }
    return found;
  }

  int groundColour() {
    return groundColour;
  }

  boolean standsOut() {
    return Legibility.standsOut(Colour.ofRgb(inkColour), Colour.ofRgb(groundColour));
  }

  /**
   * Returns whether legible marks lie on an even background, as in print but not in a photograph.
   */
  public boolean onPlainGround() {
    return standsOut() && isFlat();
  }

  boolean isFlat() {
    return flatShare >= 0.45;
  }

  /** Returns whether nearly all ink is in bars that run from top to bottom. */
  boolean isBarCode() {
    int inked = 0;
    int bars = 0;
    for (int x = 0; x < patch.width(); x++) {
      int ink = 0;
      for (int y = 0; y < patch.height(); y++) {
        ink += isInk(x, y) ? 1 : 0;
      }
      inked += ink > 0 ? 1 : 0;
      bars += ink > 0.7 * (patch.height() - 4) ? 1 : 0;
    }
    return bars > 0.8 * inked;
  }

  /** Returns a colour as a grey on a scale from this ground, as white, to this ink, as black. */
  int darkened(int rgb) {
    int share = peak == 0 ? 0 : 255 * (Pixels.grey(rgb) - ground) / peak;
    return 0x010101 * (255 - Math.max(0, Math.min(255, share)));
  }

  /** Returns the most strokes that a level line through some columns crosses. */
  public int strokes(int from, int to) {
    int most = 0;
    for (int y = 0; y < patch.height(); y++) {
      int strokes = 0;
      for (int x = from; x < to; x++) {
        strokes += isInk(x, y) && (x == from || !isInk(x - 1, y)) ? 1 : 0;
      }
      most = Math.max(most, strokes);
    }
    return most;
  }

  /** Returns whether a column has ink between two rows. */
  public boolean inColumn(int x, int top, int bottom) {
    for (int y = top; y < bottom; y++) {
      if (isInk(x, y)) {
        return true;
      }
    }
    return false;
  }

  private boolean isInk(int x, int y) {
    return x >= 0
        && x < patch.width()
        && (Pixels.grey(patch.at(x, y)) - ground) * Integer.signum(peak) > 0.4 * Math.abs(peak);
  }

  private static int level(int[] counts, double rank) {
    int level = 0;
    for (int seen = counts[0]; seen <= rank && level < 255; seen += counts[level]) {
      level++;
    }
    return level;
  }
}
