package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.jspecify.annotations.Nullable;

/** Judges each glyph by geometry and plain colours, or leaves it to {@link PixelCheck}. */
final class GeometryCheck {
  /** Rules, underlines and kerned neighbours touch no more of a glyph than this. */
  private static final double STRAY_SHARE = 0.3;

  /** The narrowest real type is about half as wide as normal; at a fifth, letters are bars. */
  private static final double MIN_ASPECT = 0.22;

  /** This width is measured in font sizes. */
  private static final double HAIRLINE = 0.04;

  private static final int MAX_NEIGHBOURS = 64;
  private static final int MAX_GROUNDS = 8;

  private final DisplayedPage page;
  private final PageDisplayList displayList;
  private final SpatialIndex<PaintedArea> marks;
  private final SpatialIndex<Glyph> glyphs;

  private GeometryCheck(DisplayedPage page, PageDisplayList displayList, List<Glyph> painted) {
    this.page = page;
    this.displayList = displayList;
    marks = new SpatialIndex<>(page.bounds(), displayList.marks, mark -> mark.area().bounds());
    glyphs = new SpatialIndex<>(page.bounds(), painted, glyph -> glyph.box);
  }

  /** Hides the glyphs that cannot be seen, and returns those that are in doubt. */
  static List<Glyph> run(OpenPdf pdf, DisplayedPage page, PageDisplayList displayList) {
    List<Glyph> painted =
        displayList.glyphs.stream()
            .filter(glyph -> glyph.shown() && glyph.sign.kind() != Typeface.Kind.BLANK)
            .filter(glyph -> glyph.pen.mode().isFill() || glyph.pen.mode().isStroke())
            .filter(glyph -> glyph.box.intersects(page.bounds()))
            .toList();
    var check = new GeometryCheck(page, displayList, painted);
    var doubtful = new ArrayList<Glyph>();
    for (Glyph glyph : displayList.glyphs) {
      if (glyph.shown()) {
        glyph.hidden = check.byItself(glyph);
      }
      if (glyph.shown() && !check.settle(glyph)) {
        doubtful.add(glyph);
      }
    }
    return doubtful;
  }

  private Glyph.@Nullable Hidden byItself(Glyph glyph) {
    double size = glyph.size() * page.zoom();
    double width = glyph.stretch() * glyph.face.em() * page.zoom();
    double slant =
        glyph.face.em()
            * Math.hypot(glyph.matrix.getShearX(), glyph.matrix.getScaleY())
            * page.zoom();
    // A font may draw its letters at any scale, whatever size the page asks for.
    boolean letter =
        !glyph.text.isEmpty()
            && glyph.text.charAt(0) < 0x530
            && Character.isLetterOrDigit(glyph.text.charAt(0));
    boolean speck =
        letter
            && Character.getType(glyph.text.charAt(0)) != Character.MODIFIER_LETTER
            && Math.max(glyph.box.getWidth(), glyph.box.getHeight()) * page.zoom()
                < 0.3 * Legibility.MIN_POINTS;
    if (!Legibility.largeEnough(size + 0.01) || speck) {
      return new Glyph.Hidden(RemovalRule.TINY, String.format(Locale.ROOT, "%.1f pt", size));
    }
    boolean squeezed =
        !Legibility.largeEnough(2.2 * width)
            || width < MIN_ASPECT * size
            || size < MIN_ASPECT * slant;
    // A scan's text layer squeezes each punctuation mark into the box of its ink.
    if (squeezed && !(glyph.pen.isInvisible() && glyph.text.matches("\\p{P}"))) {
      return new Glyph.Hidden(RemovalRule.TINY, "squeezed");
    }
    if (!(Rectangles.share(glyph.box, page.bounds()) >= Legibility.MIN_SHARE_IN_VIEW)) {
      return new Glyph.Hidden(RemovalRule.OFF_PAGE, "outside the crop box");
    }
    if (glyph.pen.clip().share(glyph.box) < Legibility.MIN_SHARE_IN_VIEW && !isBanded(glyph)) {
      return new Glyph.Hidden(RemovalRule.CLIPPED, "clipping path");
    }
    if (glyph.pen.mode() == RenderingMode.NEITHER) {
      return new Glyph.Hidden(RemovalRule.NOT_PAINTED, "render mode 3");
    }
    if (glyph.sign.kind() == Typeface.Kind.BLANK) {
      return new Glyph.Hidden(RemovalRule.NOT_PAINTED, "blank glyph");
    }
    if (glyph.pen.lineWidth() > 0.4 * glyph.size()
        && (glyph.pen.stroke() == null || glyph.pen.stroke().alpha() > 0.5)) {
      return new Glyph.Hidden(RemovalRule.BLURRED, "stroked into a blot");
    }
    return null;
  }

  /**
   * Returns whether a glyph is drawn several times through different clips, which together may show
   * enough of it. Acrobat Distiller draws text in such bands where it flattens transparency.
   */
  private boolean isBanded(Glyph glyph) {
    if (glyph.pen.clip().share(glyph.box) == 0) {
      return false;
    }
    List<Clip> clips =
        glyphs.at(glyph.box, MAX_NEIGHBOURS).stream()
            .filter(other -> other.sign.equals(glyph.sign) && other.coincides(glyph))
            .map(other -> other.pen.clip())
            .toList();
    return clips.size() > 1 && Clip.share(clips, glyph.box) >= Legibility.MIN_SHARE_IN_VIEW;
  }

  /** Judges a glyph, and returns false if only rendered pixels can decide. */
  private boolean settle(Glyph glyph) {
    List<PaintedArea> near = marks.at(glyph.box, 16 * MAX_NEIGHBOURS);
    List<Glyph> others = glyphs.at(glyph.box, MAX_NEIGHBOURS);
    if (glyph.pen.mode() == RenderingMode.NEITHER_CLIP) {
      if (near.stream().anyMatch(mark -> mark.order() > glyph.order)) {
        return false;
      }
      glyph.hide(RemovalRule.NOT_PAINTED, "render mode 7");
      return true;
    }
    for (PaintedArea mark : near) {
      if (mark.order() > glyph.order && mark.hides(glyph.box)) {
        glyph.hide(RemovalRule.COVERED, "painted over");
        return true;
      }
    }
    Colour ink = glyph.colour();
    if (ink == null
        || displayList.overflowed()
        || displayList.unbounded
        || near.size() == 16 * MAX_NEIGHBOURS
        || others.size() == MAX_NEIGHBOURS
        || glyph.sign.kind() == Typeface.Kind.PICTURE
        || (glyph.pen.mode().isStroke()
            && !(glyph.pen.mode().isFill() && ink.equals(glyph.pen.stroke())))
        || glyph.pen.clip().share(glyph.box) < Legibility.MIN_SHARE_IN_VIEW
        || !glyph.pen.clip().isExact(glyph.box)) {
      return false;
    }
    addOverlapping(glyph, others, near);
    return settleColours(glyph, ink, near);
  }

  /** Counts other glyphs as paint, since they can lie behind a glyph, cover it or erase it. */
  private static void addOverlapping(Glyph glyph, List<Glyph> others, List<PaintedArea> near) {
    int before = near.size();
    for (Glyph other : others) {
      boolean alike =
          Objects.equals(other.colour(), glyph.colour())
              && other.size() < 2 * glyph.size()
              && !other.sign.solid();
      if (other.order != glyph.order && !alike) {
        var area = new Clip(other.box, List.of(), false);
        near.add(new PaintedArea(other.order, PaintedArea.Kind.FILL, area, other.colour(), 0));
      }
    }
    if (near.size() > before) {
      near.sort(Comparator.comparingInt(PaintedArea::order));
    }
  }

  private static boolean settleColours(Glyph glyph, Colour ink, List<PaintedArea> near) {
    // These are all colours that may lie behind the glyph. The list is empty if they are unknown.
    List<Colour> grounds = List.of(Colour.WHITE);
    Colour veil = Colour.TRANSPARENT;
    double stray = 0;
    for (PaintedArea mark : near) {
      double share = mark.share(glyph.box);
      Colour colour = mark.colour();
      if (mark.kind() == PaintedArea.Kind.STROKE
          && mark.thickness() < HAIRLINE * glyph.size()
          && ink.equals(colour)) {
        // Text is made bold by tracing it, and half of such a line lies on the letter's own ink.
        share /= 2;
      }
      if (mark.order() > glyph.order) {
        if (colour != null && colour.alpha() < 1 && share > STRAY_SHARE) {
          veil = colour.over(veil);
        } else {
          stray += share;
        }
      } else if (colour != null && mark.fills(glyph.box)) {
        grounds =
            colour.alpha() == 1 ? List.of(colour) : grounds.stream().map(colour::over).toList();
        stray = colour.alpha() == 1 ? 0 : stray;
      } else if (colour != null
          && (share > STRAY_SHARE || !Legibility.standsOut(colour, Colour.WHITE))
          && share > 0) {
        var more = new ArrayList<>(grounds);
        grounds.stream()
            .map(colour::over)
            .filter(ground -> !more.contains(ground))
            .toList()
            .forEach(more::add);
        grounds = more.size() > MAX_GROUNDS ? List.of() : more;
      } else {
        stray += share;
      }
    }
    if (grounds.isEmpty() || stray > STRAY_SHARE) {
      return false;
    }
    int legible = 0;
    for (Colour ground : grounds) {
      legible += Legibility.standsOut(veil.over(ink.over(ground)), veil.over(ground)) ? 1 : 0;
    }
    if (legible == 0 && veil.alpha() == 0) {
      boolean clear = Legibility.standsOut(ink.withAlpha(1), grounds.get(0)) || ink.alpha() == 0;
      glyph.hide(
          clear ? RemovalRule.TRANSPARENT : RemovalRule.LOW_CONTRAST,
          ink.hex() + " on " + grounds.get(0).hex());
      return true;
    }
    return legible == grounds.size();
  }
}
