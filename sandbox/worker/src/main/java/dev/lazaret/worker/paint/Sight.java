package dev.lazaret.worker.paint;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Effort;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import dev.lazaret.worker.layout.Glyphs;
import dev.lazaret.worker.layout.TextRun;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.text.Bidi;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which words of a laid-out page a person can read. A word is read if it is large and sharp
 * enough, can be scrolled to, and changes the colour on the screen legibly at most of its points.
 */
public final class Sight {

  /** Where in its window a reader may bring a line, to get it out from under a fixed bar. */
  private static final double[] AIMS = {0.5, 0.15, 0.85};

  /** The points of a word that are looked at, as shares of its width and height. */
  private static final double[] SAMPLES = {0.17, 0.5, 0.83};

  /** Letters that advance by less than this share of their size are printed over each other. */
  private static final double MIN_ADVANCE = 0.12;

  /** A longer word may not fit in the window, so it is judged in pieces. */
  private static final int LONGEST_WORD = 40;

  private static final List<Property> MOVING =
      List.of(
          Property.LEFT,
          Property.TOP,
          Property.RIGHT,
          Property.BOTTOM,
          Property.TEXT_INDENT,
          Property.MARGIN_LEFT,
          Property.MARGIN_TOP,
          Property.PADDING_LEFT,
          Property.PADDING_TOP);

  private record Verdict(RemovalRule rule, String cause) {}

  private record Seen(Mark.Text text, int start, int end, Rectangle2D area) {}

  private final Scene scene;
  private final Pictures pictures;
  private final Effort effort;
  private final List<Seen> seen = new ArrayList<>();
  private boolean unsure;

  private Sight(Scene scene, Pictures pictures, Effort effort) {
    this.scene = scene;
    this.pictures = pictures;
    this.effort = effort;
  }

  /** Marks the unseen parts of each run. Returns whether nothing that decides was unknown. */
  public static boolean judge(CssBox root, Pictures pictures, Effort effort) {
    var sight = new Sight(new Scene(root, pictures, effort), pictures, effort);
    sight.scene.texts.forEach(sight::run);
    sight.dropOutOfReach();
    return !sight.unsure;
  }

  private void run(Mark.Text text) {
    TextRun run = text.run;
    if (run.style.sets(Property.VISIBILITY)) {
      hide(
          run,
          0,
          run.text.length(),
          new Verdict(RemovalRule.NOT_DISPLAYED, run.style.cause(Property.VISIBILITY)));
    } else if (text.box.display == Display.REPLACED) {
      picture(text);
    } else if (run.style.sets(Property.TEXT_SECURITY)
        || (run.fragments.isEmpty()
            && run.text.chars().anyMatch(letter -> !Glyphs.isBlank((char) letter)))) {
      hide(
          run,
          0,
          run.text.length(),
          new Verdict(RemovalRule.NOT_PAINTED, run.style.cause(Property.TEXT_SECURITY)));
    } else if (!blackedOut(text).isEmpty()) {
      hide(run, 0, run.text.length(), new Verdict(RemovalRule.COVERED, blackedOut(text)));
    } else {
      for (int i = 0; i < run.fragments.size(); i++) {
        TextRun.Fragment line = run.fragments.get(i);
        Verdict verdict =
            overprints(run, i, i - 1) || overprints(run, i, i + 1)
                ? new Verdict(RemovalRule.COVERED, run.style.cause(Property.LINE_HEIGHT))
                : null;
        verdict = Optional.ofNullable(size(text, line)).orElse(verdict);
        if (verdict == null) {
          line(text, line);
        } else {
          hide(run, line.start(), line.end(), verdict);
        }
      }
    }
  }

  /** A picture is seen if something black or white in its place would be. */
  private void picture(Mark.Text description) {
    Rectangle2D area = onPage(description, description.box.bounds());
    int end = description.run.text.length();
    Verdict verdict =
        Legibility.largeEnough(Math.min(area.getWidth(), area.getHeight()) * Calc.POINTS_PER_PIXEL)
            ? word(
                description,
                description.box.style,
                List.of(new Fill.Flat(Colour.BLACK), new Fill.Flat(Colour.WHITE)),
                description.box.bounds())
            : new Verdict(
                RemovalRule.TINY,
                description.box.style.cause(Property.WIDTH, Property.HEIGHT, Property.TRANSFORM));
    if (verdict == null) {
      see(new Seen(description, 0, end, area));
    } else {
      hide(description.run, 0, end, verdict);
    }
  }

  /** The declaration of a line through the text that is as thick as its letters are high. */
  private static String blackedOut(Mark.Text text) {
    for (CssBox box = text.box; box != null; box = box.isOutOfFlow() ? null : box.parent) {
      Style style = box.style;
      if (style.sets(Property.TEXT_DECORATION_THICKNESS)
          && style.has(Property.TEXT_DECORATION_LINE, "line-through")
          && style.length(Property.TEXT_DECORATION_THICKNESS, style.fontSize())
              > text.run.style.fontSize() / 2
          && style.colour(Property.TEXT_DECORATION_COLOR).alpha() > 0.9) {
        return style.cause(Property.TEXT_DECORATION_THICKNESS);
      }
    }
    return "";
  }

  private static boolean overprints(TextRun run, int index, int other) {
    if (other < 0 || other >= run.fragments.size()) {
      return false;
    }
    Rectangle2D own = run.fragments.get(index).area();
    Rectangle2D shared = own.createIntersection(run.fragments.get(other).area());
    return shared.getHeight() > 0.7 * own.getHeight() && shared.getWidth() > own.getWidth() / 2;
  }

  private @Nullable Verdict size(Mark.Text text, TextRun.Fragment line) {
    AffineTransform matrix = text.surround.matrix();
    double font = line.style().fontSize();
    double along = Math.hypot(matrix.getScaleX(), matrix.getShearY());
    double upright = Math.hypot(matrix.getShearX(), matrix.getScaleY());
    double area = Math.abs(matrix.getDeterminant());
    // Letters stay legible when they are narrowed to half of what their height must be.
    double pixels = font * Math.min(area / along, 2 * area / upright);
    if (!Legibility.largeEnough(pixels * Calc.POINTS_PER_PIXEL)) {
      boolean byFont = !Legibility.largeEnough(font * Calc.POINTS_PER_PIXEL);
      return new Verdict(
          RemovalRule.TINY,
          byFont
              ? line.style().cause(Property.FONT_SIZE, Property.FONT_SIZE_ADJUST)
              : cause(text, Transforms.PROPERTIES));
    }
    long letters =
        text.run
            .text
            .substring(line.start(), line.end())
            .chars()
            .filter(Character::isLetterOrDigit)
            .count();
    if (letters > 1 && line.area().getWidth() < MIN_ADVANCE * font * letters) {
      return new Verdict(
          RemovalRule.TINY, line.style().cause(Property.LETTER_SPACING, Property.WORD_SPACING));
    }
    for (Surround.Group group = text.surround.group(); group != null; group = group.outer) {
      unsure |= !group.filters.stream().allMatch(SvgFilter::isUnderstood);
      if (Effects.blur(group.style, Property.FILTER) > Inks.MAX_BLUR * font) {
        return new Verdict(RemovalRule.BLURRED, group.style.cause(Property.FILTER));
      }
    }
    return null;
  }

  /** The declaration of one of these properties that is nearest to the text. */
  private static String cause(Mark.Text text, Property... properties) {
    String cause = "";
    for (CssBox box = text.box; box != null && cause.isEmpty(); box = box.parent) {
      cause = box.style.cause(properties);
    }
    return cause;
  }

  private void line(Mark.Text text, TextRun.Fragment line) {
    Rectangle2D whole = line.area();
    List<Fill> inks =
        Inks.of(line.style(), text.box.display == Display.GRAPHIC, whole, pictures).stream()
            .map(text.surround::placed)
            .toList();
    Rectangle2D onPage = onPage(text, whole);
    var view = new View(scene, text, onPage, AIMS[0], effort);
    if (view.isEven()
        && inks.stream().allMatch(Fill.Flat.class::isInstance)
        && point(view, text, line.style(), inks, at(text, whole, 0.5, 0.5)) == null) {
      see(new Seen(text, line.start(), line.end(), onPage));
      return;
    }
    String letters = text.run.text;
    Glyphs glyphs = Glyphs.of(text.run.style);
    boolean folds = !text.run.keepsSpaces();
    double scale =
        whole.getWidth() / Math.max(1e-9, glyphs.width(letters, line.start(), line.end(), folds));
    // Left-to-right words keep their order in a right-to-left line.
    boolean mirrored =
        line.style().is(Property.DIRECTION, "rtl")
            && Bidi.requiresBidi(
                letters.substring(line.start(), line.end()).toCharArray(),
                0,
                line.end() - line.start());
    double offset = 0;
    for (int start = line.start(); start < line.end(); ) {
      int end = Glyphs.wordEnd(letters, start, Math.min(line.end(), start + LONGEST_WORD));
      int next = end;
      while (next < line.end() && Glyphs.isBlank(letters.charAt(next))) {
        next++;
      }
      double width = scale * glyphs.width(letters, start, end, folds);
      var word =
          new Rectangle2D.Double(
              mirrored ? whole.getMaxX() - offset - width : whole.getX() + offset,
              whole.getY(),
              Math.max(0.1, width),
              whole.getHeight());
      Verdict verdict = word(text, line.style(), inks, word);
      if (verdict == null) {
        see(new Seen(text, start, end, onPage(text, word)));
      } else {
        hide(text.run, start, end, verdict);
      }
      offset += scale * glyphs.width(letters, start, next, folds);
      start = next;
    }
  }

  private static Rectangle2D onPage(Mark.Text text, Rectangle2D area) {
    return Scene.moved(area, text.surround.matrix()).getBounds2D();
  }

  private static Point2D at(Mark.Text text, Rectangle2D area, double across, double down) {
    var point =
        new Point2D.Double(
            area.getX() + across * area.getWidth(), area.getY() + down * area.getHeight());
    return text.surround.matrix().transform(point, point);
  }

  private @Nullable Verdict word(Mark.Text text, Style style, List<Fill> inks, Rectangle2D word) {
    Verdict verdict = null;
    for (double aim : AIMS) {
      var view = new View(scene, text, onPage(text, word), aim, effort);
      double needed = Legibility.MIN_SHARE_IN_VIEW * SAMPLES.length * SAMPLES.length;
      int legible = 0;
      int lost = 0;
      while (legible < needed && lost < needed) {
        int index = legible + lost;
        Verdict here =
            point(
                view,
                text,
                style,
                inks,
                at(text, word, SAMPLES[index % SAMPLES.length], SAMPLES[index / SAMPLES.length]));
        verdict = here == null ? verdict : here;
        legible += here == null ? 1 : 0;
        lost += here == null ? 0 : 1;
      }
      if (legible >= needed) {
        return null;
      } else if (verdict != null
          && verdict.rule != RemovalRule.COVERED
          && verdict.rule != RemovalRule.BLURRED
          && !scene.hasFixedPatches) {
        break;
      }
    }
    return verdict;
  }

  private @Nullable Verdict point(
      View view, Mark.Text text, Style style, List<Fill> inks, Point2D point) {
    Surround.Clip clip = view.clipping(text, point);
    if (clip != null) {
      return new Verdict(clip.rule(), clip.cause().isEmpty() ? displacement(text) : clip.cause());
    } else if (view.frosting(point) > Inks.MAX_BLUR * style.fontSize()) {
      return new Verdict(RemovalRule.BLURRED, "backdrop-filter");
    }
    view.guessed = false;
    if (standsOut(view, inks, point, Colour.TRANSPARENT, true)) {
      unsure |= view.guessedAbove;
      return null;
    } else if (view.guessed) {
      unsure = true;
      if (pictures.onTheWeb
          && (standsOut(view, inks, point, Colour.BLACK, true)
              || standsOut(view, inks, point, Colour.WHITE, true))) {
        return null;
      }
    }
    return whyUnseen(view, text, style, inks, point);
  }

  private static boolean standsOut(
      View view, List<Fill> inks, Point2D point, Colour guess, boolean withCovers) {
    Colour beside = view.colour(point, null, guess, withCovers);
    for (Fill ink : inks) {
      if (Legibility.standsOut(view.colour(point, ink, guess, withCovers), beside)) {
        return true;
      }
    }
    return false;
  }

  private Verdict whyUnseen(
      View view, Mark.Text text, Style style, List<Fill> inks, Point2D point) {
    double opacity = 1;
    for (Surround.Group group = text.surround.group(); group != null; group = group.outer) {
      if (view.passing(group, point) < 0.1) {
        return new Verdict(
            RemovalRule.CLIPPED,
            group.style.cause(Property.CLIP_PATH, Property.MASK_IMAGE, Property.CLIP));
      }
      opacity *= group.apply(Colour.BLACK, effort).alpha();
    }
    Mark.Patch cover = view.cover;
    boolean drawn = text.box.display == Display.GRAPHIC;
    String ink =
        drawn
            ? style.cause(Property.FILL_OPACITY, Property.FILL)
            : style.cause(Property.TEXT_FILL_COLOR, Property.COLOR);
    if (cover != null && standsOut(view, inks, point, Colour.TRANSPARENT, false)) {
      return new Verdict(
          RemovalRule.COVERED,
          (cover.box.tag()
                  + " "
                  + cover.box.style.cause(
                      Property.BACKGROUND_COLOR,
                      Property.BACKGROUND_IMAGE,
                      Property.BOX_SHADOW,
                      Property.FILL))
              .strip());
    } else if (opacity < 0.2) {
      return new Verdict(RemovalRule.TRANSPARENT, cause(text, Property.OPACITY, Property.FILTER));
    } else if (inks.stream()
        .allMatch(one -> one instanceof Fill.Flat flat && flat.colour().alpha() < 0.2)) {
      return new Verdict(RemovalRule.TRANSPARENT, ink);
    }
    return new Verdict(
        RemovalRule.LOW_CONTRAST,
        (ink + " on " + view.colour(point, null, Colour.TRANSPARENT, true).hex()).strip());
  }

  /** The declaration that moves the text furthest. */
  private static String displacement(Mark.Text text) {
    String cause = cause(text, Property.TRANSFORM, Property.TRANSLATE, Property.OFFSET_PATH);
    double furthest = cause.isEmpty() ? 0 : Calc.SCREEN_HEIGHT / 2;
    for (CssBox box = text.box; box != null; box = box.parent) {
      for (Property property : MOVING) {
        double distance = Math.abs(box.style.length(property, Calc.SCREEN_WIDTH));
        if (distance > furthest) {
          furthest = distance;
          cause = box.style.cause(property);
        }
      }
    }
    return cause;
  }

  private void see(Seen piece) {
    Plane plane = piece.text.surround.plane();
    if (plane != null) {
      seen.add(piece);
      plane.show(piece.area);
    }
  }

  /** Text can be scrolled to wherever it is put, and nobody does so across a long emptiness. */
  private void dropOutOfReach() {
    scene.planes.forEach(Plane::survey);
    Set<TextRun> changed = new HashSet<>();
    for (Seen piece : seen) {
      boolean reached = true;
      Rectangle2D area = piece.area;
      for (Plane plane = piece.text.surround.plane(); plane != null; plane = plane.outer) {
        reached &= plane.reaches(area);
        area = plane.port;
      }
      if (!reached) {
        hide(
            piece.text.run,
            piece.start,
            piece.end,
            new Verdict(RemovalRule.OFF_PAGE, displacement(piece.text)));
        changed.add(piece.text.run);
      }
    }
    changed.forEach(run -> run.unseen.sort(Comparator.comparingInt(TextRun.Unseen::start)));
  }

  private static void hide(TextRun run, int start, int end, Verdict verdict) {
    int last = run.unseen.size() - 1;
    TextRun.Unseen before = last < 0 ? null : run.unseen.get(last);
    if (before != null
        && before.rule() == verdict.rule
        && before.end() <= start
        && run.text.substring(before.end(), start).isBlank()) {
      run.unseen.set(last, new TextRun.Unseen(before.start(), end, before.rule(), before.cause()));
    } else {
      run.unseen.add(new TextRun.Unseen(start, end, verdict.rule, verdict.cause));
    }
  }
}
