package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.image.Pixels;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Judges glyphs by rendering them. A glyph is visible if drawing it changes the page legibly. The
 * region in doubt is drawn with and without the glyphs, and compared inside each glyph's outline.
 */
final class PixelCheck {
  private static final double DOTS_PER_INCH = 110;

  /** Glyphs that overlap are left out in separate rounds, so that each change has one cause. */
  private static final int MAX_ROUNDS = 4;

  /** A glyph with less of its ink in view is removed, even if the rest of its word can be read. */
  private static final double TRACE = 0.12;

  /** A pixel that the outline covers less than this, out of 255, says little about the ink. */
  private static final int MIN_COVERAGE = 48;

  private final Pixels page;
  private final AffineTransform toPixels;

  private PixelCheck(RegionRenderer.Picture picture) {
    page = picture.pixels();
    toPixels = picture.toPixels();
  }

  /**
   * Hides the glyphs that cannot be read, and returns false if the page could not be drawn in full.
   */
  static boolean run(
      OpenPdf pdf, DisplayedPage displayed, PageDisplayList displayList, List<Glyph> doubtful)
      throws IOException {
    boolean complete = run(pdf, displayed, displayList, doubtful, RegionRenderer.Paper.WHITE);
    if (displayList.paperMatters) {
      complete &= run(pdf, displayed, displayList, doubtful, RegionRenderer.Paper.BARE);
    }
    return complete && !displayList.blendsThroughGroup;
  }

  private static boolean run(
      OpenPdf pdf,
      DisplayedPage displayed,
      PageDisplayList displayList,
      List<Glyph> doubtful,
      RegionRenderer.Paper paper)
      throws IOException {
    List<Rectangle2D> areas =
        doubtful.stream()
            .map(glyph -> Rectangles.grown(glyph.box, 2 + glyph.pen.lineWidth()))
            .toList();
    RegionRenderer.Picture picture =
        RegionRenderer.paint(pdf, displayed, areas, DOTS_PER_INCH, key -> false, paper);
    var check = new PixelCheck(picture);
    var shares = new HashMap<Glyph, Double>();
    for (List<Glyph> round : rounds(displayed, doubtful)) {
      Set<Glyph.Key> omitted = new HashSet<>();
      round.forEach(glyph -> omitted.add(glyph.key));
      Pixels without =
          RegionRenderer.paint(pdf, displayed, areas, DOTS_PER_INCH, omitted::contains, paper)
              .pixels();
      for (Glyph glyph : round) {
        shares.put(glyph, check.legibleShare(glyph, without));
      }
    }
    var marks =
        new SpatialIndex<>(displayed.bounds(), displayList.marks, mark -> mark.area().bounds());
    for (List<Glyph> word : GlyphGroups.of(doubtful)) {
      double mean =
          word.stream().mapToDouble(glyph -> shares.getOrDefault(glyph, 0.0)).average().orElse(0);
      for (Glyph glyph : word) {
        double share = shares.getOrDefault(glyph, 0.0);
        if (share < TRACE || (mean < Legibility.MIN_SHARE_IN_VIEW && share < 0.9)) {
          glyph.hide(rule(glyph, marks), "drawing it does not change the page legibly");
        } else if (!picture.complete() && isUnderUnknownPaint(glyph, marks)) {
          glyph.hide(RemovalRule.COVERED, "under something that could not be drawn");
        }
      }
    }
    return picture.complete();
  }

  private static boolean isUnderUnknownPaint(Glyph glyph, SpatialIndex<PaintedArea> marks) {
    return marks.at(glyph.box, 1000).stream()
        .anyMatch(
            mark ->
                mark.order() > glyph.order
                    && mark.colour() == null
                    && mark.share(glyph.box) > Legibility.MIN_SHARE_IN_VIEW);
  }

  private static RemovalRule rule(Glyph glyph, SpatialIndex<PaintedArea> marks) {
    if (marks.at(glyph.box, 1000).stream().anyMatch(mark -> mark.order() > glyph.order)) {
      return RemovalRule.COVERED;
    }
    if (!glyph.pen.clip().isExact(glyph.box)
        || glyph.pen.clip().share(glyph.box) < Legibility.MIN_SHARE_IN_VIEW) {
      return RemovalRule.CLIPPED;
    }
    return glyph.colour() == null ? RemovalRule.TRANSPARENT : RemovalRule.LOW_CONTRAST;
  }

  /**
   * Sorts glyphs into rounds without overlaps. A glyph that fits in no round counts as unreadable.
   */
  private static List<List<Glyph>> rounds(DisplayedPage displayed, List<Glyph> glyphs) {
    var neighbours = new SpatialIndex<>(displayed.bounds(), glyphs, glyph -> glyph.box);
    Map<Glyph, Integer> roundOf = new HashMap<>();
    var rounds = new ArrayList<List<Glyph>>();
    for (Glyph glyph : glyphs) {
      int taken = 0;
      int round = -1;
      for (Glyph other : neighbours.at(glyph.box, 256)) {
        Integer its = roundOf.get(other);
        if (its != null && other.coincides(glyph)) {
          round = its;
        } else if (its != null
            && Math.max(
                    Rectangles.share(glyph.box, other.box), Rectangles.share(other.box, glyph.box))
                > 0.35
            && !glyph.touches(other)
            && !other.touches(glyph)) {
          taken |= 1 << its;
        }
      }
      round = round >= 0 ? round : Integer.numberOfTrailingZeros(~taken);
      if (round < MAX_ROUNDS) {
        if (round == rounds.size()) {
          rounds.add(new ArrayList<>());
        }
        rounds.get(round).add(glyph);
        roundOf.put(glyph, round);
      }
    }
    return rounds;
  }

  /** Returns the part of a glyph's ink that stands out, from 0 to 1. */
  private double legibleShare(Glyph glyph, Pixels without) {
    double best = legibleShare(glyph, without, 0, 0);
    // PDFBox draws a group apart, and puts it on the page up to a pixel from its place.
    for (int i = 0; i < 9 && best > 0 && best < 0.9 && glyph.colour() == null; i++) {
      best = Math.max(best, legibleShare(glyph, without, i % 3 - 1, i / 3 - 1));
    }
    return best;
  }

  private double legibleShare(Glyph glyph, Pixels without, int right, int down) {
    var matrix = AffineTransform.getTranslateInstance(0.7 * right, 0.7 * down);
    matrix.concatenate(toPixels);
    matrix.concatenate(glyph.matrix);
    Shape outline = matrix.createTransformedShape(glyph.sign.outline());
    Typeface.Kind kind = glyph.sign.kind();
    if (kind == Typeface.Kind.PICTURE && glyph.sign.outline() instanceof Rectangle2D) {
      // Only the box of such a glyph is known, and a letter inks about a third of its box.
      return Math.min(1, 3 * share(outline, without, false));
    }
    var mode = glyph.pen.mode();
    double share = mode.isFill() || mode.isClip() ? share(outline, without, mode.isClip()) : 0;
    if (mode.isStroke()) {
      var pen = new BasicStroke((float) (glyph.pen.lineWidth() * toPixels.getScaleX()));
      share = Math.max(share, share(pen.createStrokedShape(outline), without, mode.isClip()));
    }
    return share;
  }

  /**
   * Measures a shape's ink.
   *
   * @param window whether the glyph clips later paint: it cannot be left out, so it is held against
   *     its surroundings
   */
  private double share(Shape shape, Pixels without, boolean window) {
    Rectangle frame =
        Rectangles.grown(shape.getBounds2D(), 1)
            .getBounds()
            .intersection(new Rectangle(page.width(), page.height()));
    if (frame.isEmpty()) {
      return 0;
    }
    int[] coverage = coverage(shape, frame);
    int around = window ? surroundings(frame, coverage) : 0;
    int least = Math.min(MIN_COVERAGE, Arrays.stream(coverage).max().orElse(0) / 2 + 1);
    double total = 0;
    double legible = 0;
    for (int i = 0; i < coverage.length; i++) {
      if (coverage[i] >= least) {
        int x = frame.x + i % frame.width;
        int y = frame.y + i / frame.width;
        total += coverage[i];
        legible +=
            standsOut(page.at(x, y), window ? around : without.at(x, y), coverage[i])
                ? coverage[i]
                : 0;
      }
    }
    return total == 0 ? 0 : legible / total;
  }

  private int surroundings(Rectangle frame, int[] coverage) {
    int[] colours =
        IntStream.range(0, coverage.length)
            .filter(i -> coverage[i] == 0)
            .map(i -> page.at(frame.x + i % frame.width, frame.y + i / frame.width))
            .sorted()
            .toArray();
    return colours.length == 0 ? 0xffffff : colours[colours.length / 2];
  }

  /** Undoes anti-aliasing: a pixel that is half covered shows half of the ink's difference. */
  private static boolean standsOut(int seen, int ground, int coverage) {
    if (seen == ground) {
      return false;
    }
    int ink = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
      int behind = ground >> shift & 255;
      int part = behind + ((seen >> shift & 255) - behind) * 255 / Math.max(MIN_COVERAGE, coverage);
      ink |= Math.max(0, Math.min(255, part)) << shift;
    }
    return Legibility.standsOut(Colour.ofRgb(ink), Colour.ofRgb(ground));
  }

  private static int[] coverage(Shape shape, Rectangle frame) {
    var mask = new BufferedImage(frame.width, frame.height, BufferedImage.TYPE_BYTE_GRAY);
    Graphics2D graphics = mask.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.translate(-frame.x, -frame.y);
    graphics.setColor(Color.WHITE);
    graphics.fill(shape);
    graphics.dispose();
    return mask.getRaster().getPixels(0, 0, frame.width, frame.height, (int[]) null);
  }
}
