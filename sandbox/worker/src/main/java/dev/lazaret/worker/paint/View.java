package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Effort;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import java.awt.Shape;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What lies under and over a piece of text once it has been scrolled into view. */
final class View {
  private static final Point2D UNMOVED = new Point2D.Double();

  private final Mark.Text text;
  private final Colour canvas;
  private final boolean onTheWeb;
  private final Effort effort;
  private final Rectangle2D area;

  /** How far the text moves over each plane around it when they are scrolled. */
  private final Map<@Nullable Plane, Point2D> shifts = new IdentityHashMap<>(4);

  private final List<Mark> marks = new ArrayList<>();

  /** Set when the last colour rested on an image that we have not seen. */
  boolean guessed;

  /** Set once such an image has been met over the text. */
  boolean guessedAbove;

  /** The last patch that was painted over the text. */
  Mark.@Nullable Patch cover;

  View(Scene scene, Mark.Text text, Rectangle2D area, double aim, Effort effort) {
    this.text = text;
    this.area = area;
    this.effort = effort;
    canvas = scene.canvas;
    onTheWeb = scene.pictures.onTheWeb;
    Point2D shift = UNMOVED;
    for (Plane plane = text.surround.plane(); plane != null; plane = plane.outer) {
      shifts.put(plane, shift);
      Point2D scroll = plane.scrollTo(shifted(shift), aim);
      shift = new Point2D.Double(shift.getX() + scroll.getX(), shift.getY() + scroll.getY());
    }
    shifts.put(null, shift);
    for (Point2D one : new HashSet<>(shifts.values())) {
      scene.patches.touching(
          shifted(one),
          patch -> {
            if (shift(patch.surround.plane()).equals(one)
                && (patch.kind != Mark.Patch.Kind.IN_LETTERS || holdsText(patch.box))) {
              marks.add(patch);
            }
          });
    }
    marks.add(text);
    marks.sort(Comparator.comparingInt(mark -> mark.order));
  }

  private boolean holdsText(CssBox box) {
    CssBox above = text.box;
    while (above != null && above != box) {
      above = above.parent;
    }
    return above != null;
  }

  private Rectangle2D shifted(Point2D shift) {
    return Outlines.grown(area, 0, -shift.getX(), -shift.getY());
  }

  /** A plane that the text is not in stays as it is in the one around it. */
  private Point2D shift(@Nullable Plane plane) {
    Plane around = plane;
    while (around != null && !shifts.containsKey(around)) {
      around = around.outer;
    }
    return Objects.requireNonNull(shifts.get(around));
  }

  /** Whether every point of the area looks the same, so that one speaks for all. */
  boolean isEven() {
    for (Mark mark : marks) {
      if (mark instanceof Mark.Patch patch
          && !(patch.fill instanceof Fill.Flat && holdsArea(patch.shape, patch.surround.plane()))) {
        return false;
      }
      for (Surround.Clip clip = mark.surround.clip(); clip != null; clip = clip.outer()) {
        if (!holdsArea(clip.shape(), clip.plane())) {
          return false;
        }
      }
      for (Surround.Group group = mark.surround.group(); group != null; group = group.outer) {
        if (!group.masks.isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean holdsArea(Shape shape, @Nullable Plane plane) {
    effort.spend(1);
    return shape.contains(shifted(shift(plane)));
  }

  private boolean holds(Shape shape, @Nullable Plane plane, Point2D point) {
    effort.spend(shape instanceof Rectangle2D ? 1 : 20);
    Point2D shift = shift(plane);
    return shape.contains(point.getX() - shift.getX(), point.getY() - shift.getY());
  }

  /** The clip that keeps a mark from this point, if any. */
  Surround.@Nullable Clip clipping(Mark mark, Point2D point) {
    Surround.Clip clip = mark.surround.clip();
    while (clip != null && holds(clip.shape(), clip.plane(), point)) {
      clip = clip.outer();
    }
    return clip;
  }

  /** How much of a group its masks let through at this point. */
  double passing(Surround.Group group, Point2D point) {
    double share = 1;
    for (Fill mask : group.masks) {
      share *= at(mask, group.plane, point, onTheWeb ? Colour.BLACK : Colour.TRANSPARENT).alpha();
    }
    return share;
  }

  private Colour at(Fill fill, @Nullable Plane plane, Point2D point, Colour guess) {
    Point2D shift = shift(plane);
    Colour colour = fill.at(point.getX() - shift.getX(), point.getY() - shift.getY());
    guessed |= colour == null;
    return colour == null ? guess : colour;
  }

  /** The most that a backdrop filter over the text blurs it by, in pixels. */
  double frosting(Point2D point) {
    double blur = 0;
    for (Mark mark : marks) {
      if (mark instanceof Mark.Patch patch
          && patch.kind == Mark.Patch.Kind.BACKDROP
          && patch.order > text.order
          && paints(patch, point)) {
        double opacity = 1;
        for (Surround.Group group = patch.surround.group(); group != null; group = group.outer) {
          opacity *= group.opacity * passing(group, point);
        }
        blur =
            Math.max(
                blur, opacity > 0.9 ? Effects.blur(patch.box.style, Property.BACKDROP_FILTER) : 0);
      }
    }
    return blur;
  }

  /**
   * Pictures and frames hide what they lie on; a web page's backgrounds and canvases decorate it.
   */
  private boolean isOpaque(Mark.Patch unknown) {
    return !onTheWeb
        || (unknown.box.display == Display.REPLACED && !unknown.box.tag().equals("canvas"));
  }

  private boolean paints(Mark.Patch patch, Point2D point) {
    return holds(patch.shape, patch.surround.plane(), point) && clipping(patch, point) == null;
  }

  /**
   * The colour on the screen, in a letter of this ink or, without one, beside the letters. An
   * unknown image is taken to be {@code guess} under the text.
   */
  Colour colour(Point2D point, @Nullable Fill ink, Colour guess, boolean withCovers) {
    var stack = new Stack(point);
    for (Mark mark : marks) {
      if (mark instanceof Mark.Patch patch) {
        boolean over = patch.order > text.order;
        if ((withCovers || !over)
            && (ink != null || patch.kind != Mark.Patch.Kind.IN_LETTERS)
            && paints(patch, point)) {
          cover = over ? patch : cover;
          boolean guessedBefore = guessed;
          guessed = false;
          stack.moveTo(patch.surround.group());
          stack.top =
              patch.kind == Mark.Patch.Kind.BACKDROP
                  ? Effects.filtered(stack.top, patch.box.style.get(Property.BACKDROP_FILTER))
                  : at(
                          patch.fill,
                          patch.surround.plane(),
                          point,
                          !over ? guess : isOpaque(patch) ? Colour.WHITE : Colour.TRANSPARENT)
                      .over(stack.top);
          guessedAbove |= over && guessed;
          guessed |= guessedBefore;
        }
      } else if (ink != null) {
        stack.moveTo(text.surround.group());
        stack.top = at(ink, text.surround.plane(), point, Colour.ofRgb(0x808080)).over(stack.top);
      }
    }
    stack.moveTo(null);
    return stack.top.over(canvas);
  }

  /** The colours of the groups that are open at one point. */
  private final class Stack {
    private final Point2D point;
    private final Deque<Colour> below = new ArrayDeque<>(4);
    private Surround.@Nullable Group open;
    Colour top = Colour.TRANSPARENT;

    Stack(Point2D point) {
      this.point = point;
    }

    void moveTo(Surround.@Nullable Group wanted) {
      while (open != wanted) {
        effort.spend(5);
        if (open != null && (wanted == null || open.depth >= wanted.depth)) {
          Colour painted = Effects.faded(open.apply(top, effort), passing(open, point));
          top = Effects.blended(open.style.keyword(Property.MIX_BLEND_MODE), painted, below.pop());
          open = open.outer;
        } else if (wanted != null) {
          moveTo(wanted.outer);
          below.push(top);
          top = Colour.TRANSPARENT;
          open = wanted;
        }
      }
    }
  }
}
