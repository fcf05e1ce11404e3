package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;

/** Works out the sizes of border boxes. NaN stands for a size that is not known yet. */
final class Sizing {
  /** What browsers give a frame, a canvas or a drawing that states no size. */
  private static final double DEFAULT_WIDTH = 300;

  private static final double ICON = 16;

  private Sizing() {}

  static double or(double value, double otherwise) {
    return Double.isNaN(value) ? otherwise : value;
  }

  /** The width of a box that has {@code room}, and that {@code fills} it or only takes its need. */
  static double width(CssBox box, double room, double whole, boolean fills) {
    double width = stated(box, Property.WIDTH, whole);
    if (Double.isNaN(width)) {
      boolean shrinks =
          !fills
              || isReplaced(box)
              || box.display == Display.TABLE
              || box.tag().equals("button")
              || box.style.keyword(Property.WIDTH).endsWith("fit-content");
      width = shrinks ? Math.max(widths(box).least(), Math.min(widths(box).most(), room)) : room;
      width =
          box.display == Display.DRAWING
                  && !box.attribute("viewBox").isEmpty()
                  && Double.isNaN(stated(box, Property.HEIGHT, Double.NaN))
              ? room
              : width;
    } else if (box.display == Display.TABLE && !box.style.sets(Property.TABLE_LAYOUT)) {
      width = Math.max(width, ofContent(box).least());
    }
    return boundWidth(box, width, whole);
  }

  static double boundWidth(CssBox box, double width, double whole) {
    double most = or(stated(box, Property.MAX_WIDTH, whole), width);
    return Math.max(
        Math.min(width, most),
        or(stated(box, Property.MIN_WIDTH, whole), frame(box, whole).across()));
  }

  static double boundHeight(CssBox box, double height, double whole) {
    double most = or(stated(box, Property.MAX_HEIGHT, whole), height);
    return Math.max(
        Math.min(height, most), or(stated(box, Property.MIN_HEIGHT, whole), box.frame().down()));
  }

  /** What a property such as {@code max-width} says, as a size of the border box. */
  static double stated(CssBox box, Property property, double whole) {
    if (!box.style.sets(property)) {
      return Double.NaN;
    }
    boolean vertical =
        property == Property.HEIGHT
            || property == Property.MIN_HEIGHT
            || property == Property.MAX_HEIGHT;
    String keyword = vertical ? "" : box.style.keyword(property);
    if (keyword.endsWith("min-content") || keyword.endsWith("max-content")) {
      return keyword.endsWith("min-content") ? ofContent(box).least() : ofContent(box).most();
    }
    double length = Math.max(0, box.style.length(property, whole));
    double frame = vertical ? box.frame().down() : frame(box, whole).across();
    return box.style.sets(Property.BOX_SIZING) ? Math.max(length, frame) : length + frame;
  }

  private static Edges frame(CssBox box, double whole) {
    return Edges.border(box.style).plus(Edges.padding(box.style, whole));
  }

  static boolean isReplaced(CssBox box) {
    return box.display == Display.REPLACED || box.display == Display.DRAWING;
  }

  /** Width over height, or NaN if the box has no such ratio. */
  static double ratio(CssBox box) {
    if (!isReplaced(box) && !box.style.sets(Property.ASPECT_RATIO)) {
      return Double.NaN;
    }
    double[] parts =
        box.style.get(Property.ASPECT_RATIO).stream()
            .mapToDouble(Calc::number)
            .filter(part -> part > 0)
            .toArray();
    double[] view = Figures.numbers(box.attribute("viewBox"));
    double natural =
        view.length == 4
            ? view[2] / view[3]
            : (double) box.number("width", 0) / box.number("height", 0);
    if (parts.length > 0) {
      return parts[0] / (parts.length > 1 ? parts[1] : 1);
    }
    return natural > 0 && Double.isFinite(natural) ? natural : isReplaced(box) ? 2 : Double.NaN;
  }

  /** What a box asks of its parent. */
  static CssBox.Widths widths(CssBox box) {
    double stated = stated(box, Property.WIDTH, Double.NaN);
    CssBox.Widths content = ofContent(box);
    boolean grows =
        box.display == Display.CELL
            || (box.display == Display.TABLE && !box.style.sets(Property.TABLE_LAYOUT));
    boolean yields =
        isReplaced(box)
            && (box.style.first(Property.MAX_WIDTH).name().equals("%")
                || box.style.first(Property.WIDTH).name().equals("%"));
    double least =
        box.display == Display.CELL
            ? content.least()
            : Math.max(or(stated, content.least()), grows ? content.least() : 0);
    return new CssBox.Widths(
        yields ? 0 : boundWidth(box, least, Double.NaN),
        boundWidth(box, Math.max(least, or(stated, content.most())), Double.NaN));
  }

  /** What a box asks of its parent, with its margins. */
  static CssBox.Widths outerWidths(CssBox box) {
    double margins = Edges.margin(box.style, 0).across();
    CssBox.Widths widths = widths(box);
    return new CssBox.Widths(widths.least() + margins, widths.most() + margins);
  }

  static CssBox.Widths ofContent(CssBox box) {
    if (box.widths == null) {
      CssBox.Widths inner =
          box.style.has(Property.CONTAIN, "size") || box.style.has(Property.CONTAIN, "strict")
              ? new CssBox.Widths(0, 0)
              : inner(box);
      double frame = frame(box, 0).across();
      box.widths =
          new CssBox.Widths(inner.least() + frame, Math.max(inner.least(), inner.most()) + frame);
    }
    return box.widths;
  }

  private static CssBox.Widths inner(CssBox box) {
    if (isReplaced(box)) {
      double width =
          or(box.style.length(Property.HEIGHT, Double.NaN) * ratio(box), naturalWidth(box));
      return new CssBox.Widths(width, width);
    } else if (box.tag().equals("textarea")
        || (box.tag().equals("input")
            && !box.attribute("type").matches("(?i)submit|button|reset|checkbox|radio"))) {
      return new CssBox.Widths(DEFAULT_WIDTH / 2, DEFAULT_WIDTH / 2);
    } else if (box.display == Display.TABLE) {
      return new TableLayout(box).widths();
    } else if (VerticalText.isSetIn(box)) {
      double across = VerticalText.of(box).across();
      return new CssBox.Widths(across, across);
    } else if (!box.display.holdsOnlyBoxes()) {
      CssBox.Widths lines = ofLines(box);
      return new CssBox.Widths(
          lines.least(),
          lines.most() * Math.max(1, or(box.style.number(Property.COLUMN_COUNT), 1)));
    }
    boolean stacked =
        box.display == Display.FLEX
            ? FlexLayout.isColumn(box)
            : box.display == Display.GRID && !box.style.sets(Property.GRID_TEMPLATE_COLUMNS);
    boolean wraps = stacked || box.display == Display.GRID || box.style.sets(Property.FLEX_WRAP);
    double gap = or(box.style.length(Property.COLUMN_GAP, 0), 0);
    double least = 0;
    double most = 0;
    for (CssBox item : box.items()) {
      CssBox.Widths widths = outerWidths(item);
      least = wraps ? Math.max(least, widths.least()) : least + widths.least();
      most = stacked ? Math.max(most, widths.most()) : most + widths.most() + (most > 0 ? gap : 0);
    }
    return new CssBox.Widths(least, most);
  }

  static CssBox.Widths ofLines(CssBox box) {
    return new Measure().of(box);
  }

  /** An image that we have not seen is taken for an icon, unless a caption is laid over it. */
  private static double naturalWidth(CssBox box) {
    boolean captioned =
        box.parent != null
            && box.parent.children.size() < 8
            && box.parent.children.stream()
                .anyMatch(
                    child -> child instanceof CssBox other && other != box && other.isOutOfFlow());
    return box.tag().equals("img") && !captioned ? ICON : DEFAULT_WIDTH;
  }

  /** Measures flowing content: its longest word, and its longest line if none were wrapped. */
  private static final class Measure {
    private double least;
    private double most;
    private double word;
    private double line;

    CssBox.Widths of(CssBox box) {
      line = Math.max(0, or(box.style.length(Property.TEXT_INDENT, 0), 0));
      content(box);
      endLine();
      return new CssBox.Widths(least, most);
    }

    private void content(CssBox box) {
      for (Content child : box.children) {
        if (child instanceof TextRun run) {
          text(run);
        } else if (child instanceof CssBox inner && !inner.isOutOfFlow()) {
          box(inner);
        }
      }
    }

    private void box(CssBox box) {
      if (box.isInline()) {
        line += frame(box, 0).across() + Edges.margin(box.style, 0).across();
        content(box);
      } else if (box.display == Display.LINE_BREAK) {
        endLine();
      } else {
        CssBox.Widths widths = outerWidths(box);
        boolean alone =
            !box.floats() && !Display.standsInLine(box.style) && box.display != Display.CELL;
        if (alone) {
          endLine();
        }
        least = Math.max(least, widths.least());
        line += widths.most();
        if (alone) {
          endLine();
        }
      }
    }

    private void text(TextRun run) {
      Glyphs glyphs = Glyphs.of(run.style);
      boolean breaksAnywhere =
          run.breaksWords()
              && (run.style.sets(Property.WORD_BREAK)
                  || run.style.is(Property.OVERFLOW_WRAP, "anywhere"));
      for (int at = 0; at < run.text.length(); ) {
        char first = run.text.charAt(at);
        boolean space = TextRun.isSpace(first);
        int end = Glyphs.isBlank(first) ? at + 1 : Glyphs.wordEnd(run.text, at, run.text.length());
        boolean folded =
            space
                && !run.keepsSpaces()
                && (line == 0 || (at > 0 && TextRun.isSpace(run.text.charAt(at - 1))));
        double width = folded ? 0 : glyphs.width(run.text, at, end, false);
        line += width;
        word = run.wraps() ? (space ? 0 : width) : word + width;
        least = Math.max(least, breaksAnywhere ? Math.min(word, glyphs.size()) : word);
        if (first == '\n' && run.keepsLineEnds()) {
          endLine();
        }
        at = end;
      }
    }

    private void endLine() {
      most = Math.max(most, line);
      line = 0;
      word = 0;
    }
  }
}
