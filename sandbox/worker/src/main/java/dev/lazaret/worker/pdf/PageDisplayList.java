package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.pdf.layout.RotatedCoordinates;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that a page draws, in order and in the coordinates of the displayed page. */
final class PageDisplayList {
  /** A dense newspaper page has 30,000 glyphs. */
  private static final int MAX_GLYPHS = 300_000;

  /** Past this many marks the page is a map or a plot, and pixels decide about all its text. */
  private static final int MAX_MARKS = 100_000;

  /** A filled rectangle thinner than this, in points, is a line. */
  private static final double MAX_RULE = 3;

  /** The point of a mitred corner covers no letter if it is shorter than this, in points. */
  private static final double MAX_SPIKE = 6;

  /** Text that the file offers in place of some glyphs, or as their description. */
  record Substitute(String text, boolean description, int from, int to) {}

  /** An image and its place. An image that a file draws twice has the same {@code source}. */
  record PlacedImage(Object source, Rectangle2D box) {}

  final List<PlacedImage> placedImages = new ArrayList<>();
  final List<Glyph> glyphs = new ArrayList<>();
  final List<PaintedArea> marks = new ArrayList<>();
  final List<Box> rulings = new ArrayList<>();

  /** The level and upright lines in any colour, since a white one can strike white text. */
  final List<Box> thinLines = new ArrayList<>();

  final List<Substitute> substitutes = new ArrayList<>();

  /** The curves in filled shapes. Many of them suggest text that was turned into outlines. */
  int curves;

  /** Whether a shape is filled with a pattern, which may hold a picture or text. */
  boolean patterned;

  /** Whether a pattern or a mask that is painted with holds text, which has no glyphs here. */
  boolean textInPaint;

  /** Whether something could not be drawn. */
  boolean damaged;

  /** Whether there is paint whose reach is not known, so that pixels decide about all text. */
  boolean unbounded;

  /** Whether a blend mode is used that viewers apply differently on bare paper. */
  boolean paperMatters;

  /** Whether paint in a composed group is blended with what is behind it, which we cannot draw. */
  boolean blendsThroughGroup;

  private int order;

  int next() {
    return order++;
  }

  boolean overflowed() {
    return marks.size() >= MAX_MARKS;
  }

  void add(Glyph glyph) {
    if (glyphs.size() == MAX_GLYPHS) {
      throw new UnreadableException(Failure.TOO_COMPLEX);
    }
    glyphs.add(glyph);
  }

  /** Returns where the images are. */
  List<Rectangle2D> images() {
    return marks.stream()
        .filter(
            mark ->
                mark.kind() == PaintedArea.Kind.IMAGE
                    || mark.kind() == PaintedArea.Kind.OPAQUE_IMAGE)
        .map(mark -> mark.area().bounds())
        .toList();
  }

  /** Returns the rectangles that are filled with a plain tint. */
  List<Box> shades() {
    return marks.stream()
        .filter(mark -> mark.kind() == PaintedArea.Kind.FILL && mark.area().shapes().isEmpty())
        .filter(mark -> mark.colour() != null && !mark.colour().equals(Colour.WHITE))
        .map(mark -> RotatedCoordinates.box(mark.area().bounds()))
        .toList();
  }

  /** Records paint that a glyph may put anywhere in a box, without ending the current word. */
  void smear(Rectangle2D box, Clip clip) {
    if (!overflowed()) {
      var area = new Clip(box.createIntersection(clip.bounds()), List.of(), false);
      marks.add(new PaintedArea(order, PaintedArea.Kind.FILL, area, null, 0));
    }
  }

  /** Hides those of a range of glyphs that lie in an area. */
  void knockOut(int from, int to, Clip area) {
    for (Glyph glyph : glyphs.subList(from, Math.min(to, glyphs.size()))) {
      if (glyph.shown() && area.share(glyph.box) > Legibility.MIN_SHARE_IN_VIEW) {
        glyph.hide(RemovalRule.COVERED, "knockout group");
      }
    }
  }

  void image(Object source, Shape outline, Clip clip, boolean opaque) {
    Rectangle2D box = outline.getBounds2D().createIntersection(clip.bounds());
    if (!overflowed() && !box.isEmpty()) {
      placedImages.add(new PlacedImage(source, box));
    }
    mark(
        opaque ? PaintedArea.Kind.OPAQUE_IMAGE : PaintedArea.Kind.IMAGE,
        clip.within(outline),
        null,
        0);
  }

  void fill(Shape shape, Clip clip, @Nullable Colour colour) {
    mark(PaintedArea.Kind.FILL, clip.within(shape), colour, 0);
    var part = new Path2D.Double();
    var point = new double[6];
    for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
      switch (path.currentSegment(point)) {
        case PathIterator.SEG_MOVETO -> {
          ruleIfThin(part.getBounds2D(), clip, colour);
          part.reset();
          part.moveTo(point[0], point[1]);
        }
        case PathIterator.SEG_LINETO -> part.lineTo(point[0], point[1]);
        case PathIterator.SEG_CUBICTO -> {
          part.lineTo(point[4], point[5]);
          curves++;
        }
        default -> {}
      }
    }
    ruleIfThin(part.getBounds2D(), clip, colour);
  }

  /** Each segment is a mark of its own, so that a frame does not seem to cover what it holds. */
  void stroke(Shape shape, PenState pen, Clip clip, @Nullable Colour colour) {
    double first = Double.NaN;
    double heading = Double.NaN;
    var point = new double[6];
    double startX = 0;
    double startY = 0;
    double x = 0;
    double y = 0;
    for (PathIterator path = shape.getPathIterator(null, 1); !path.isDone(); path.next()) {
      int type = path.currentSegment(point);
      if (type == PathIterator.SEG_MOVETO) {
        startX = point[0];
        startY = point[1];
        heading = Double.NaN;
      } else {
        if (type == PathIterator.SEG_CLOSE) {
          point[0] = startX;
          point[1] = startY;
        }
        var segment = new Rectangle2D.Double();
        segment.setFrameFromDiagonal(x, y, point[0], point[1]);
        ruleIfThin(segment, clip, colour);
        Rectangle2D reach =
            Rectangles.grown(segment, pen.width() / 2).createIntersection(clip.bounds());
        mark(PaintedArea.Kind.STROKE, new Clip(reach, clip.shapes(), false), colour, pen.width());
        if (pen.reach() > MAX_SPIKE && (point[0] != x || point[1] != y)) {
          double next = Math.atan2(point[1] - y, point[0] - x);
          spike(x, y, pen.spike(heading, next), clip);
          first = Double.isNaN(heading) ? next : first;
          heading = next;
        }
        if (type == PathIterator.SEG_CLOSE) {
          spike(startX, startY, pen.spike(heading, first), clip);
        }
      }
      x = point[0];
      y = point[1];
    }
  }

  private void spike(double x, double y, double length, Clip clip) {
    if (length > MAX_SPIKE) {
      smear(Rectangles.grown(new Rectangle2D.Double(x, y, 0, 0), length), clip);
    }
  }

  private void ruleIfThin(Rectangle2D box, Clip clip, @Nullable Colour colour) {
    boolean white = colour != null && colour.over(Colour.WHITE).luminance() > 0.97;
    if (!overflowed()
        && Math.min(box.getWidth(), box.getHeight()) < MAX_RULE
        && Math.max(box.getWidth(), box.getHeight()) > MAX_RULE) {
      Rectangle2D shown =
          Rectangles.grown(box, 0.01).createIntersection(Rectangles.grown(clip.bounds(), 1));
      if (!shown.isEmpty()) {
        thinLines.add(RotatedCoordinates.box(shown));
        if (!white) {
          rulings.add(RotatedCoordinates.box(shown));
        }
      }
    }
  }

  private void mark(PaintedArea.Kind kind, Clip area, @Nullable Colour colour, double thickness) {
    if (!overflowed() && !area.bounds().isEmpty() && (colour == null || colour.alpha() > 0)) {
      marks.add(new PaintedArea(next(), kind, area, colour, thickness));
    }
  }
}
