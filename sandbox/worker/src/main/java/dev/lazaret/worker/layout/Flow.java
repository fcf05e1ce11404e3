package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out the content of a block: blocks under each other, words in lines, floats beside them. */
final class Flow {
  /** Words this many ems apart are judged as separate pieces. */
  private static final double WIDE_GAP = 3;

  /** An inline box that has begun and not ended, and where its piece of this line starts. */
  private static final class Open {
    final CssBox box;
    double start = Double.NaN;
    double raised;

    Open(CssBox box) {
      this.box = box;
    }
  }

  private final CssBox block;
  private final double width;
  private final double height;
  private final double left;
  private final double top;
  private final Floats floats;
  private final boolean ownsFloats;
  private final List<Open> open = new ArrayList<>();
  private @Nullable Line line;
  private double y;
  private Margin pending = Margin.NONE;
  private boolean atTop;
  private double space;
  private boolean mayBreak;
  private int lines;

  /** How far the open inline boxes lift their text above the baseline. */
  private double raised;

  private double clampedAt = Double.NaN;

  Flow(CssBox block, double width, double height, @Nullable Floats around) {
    this.block = block;
    this.width = width;
    this.height = height;
    left = block.frame().left();
    top = block.frame().top();
    y = top;
    ownsFloats = around == null;
    floats = around == null ? new Floats() : around;
    atTop = !ownsFloats && top == 0;
  }

  /** Returns the height of the content. */
  double arrange() {
    content(block);
    endLine();
    if (!ownsFloats && block.frame().bottom() == 0 && !block.style.sets(Property.HEIGHT)) {
      block.escapedMargin = pending;
    } else {
      y += pending.size();
    }
    return Math.max(
        0, Sizing.or(clampedAt, ownsFloats ? Math.max(y, floats.cleared("both")) : y) - top);
  }

  private void content(CssBox holder) {
    List<CssBox> cells = new ArrayList<>();
    for (Content child : holder.children) {
      if (child instanceof TextRun run) {
        text(run);
      } else if (child instanceof CssBox box && box.display == Display.CELL && !box.isOutOfFlow()) {
        cells.add(box);
      } else if (child instanceof CssBox box) {
        looseCells(cells);
        box(box);
      }
    }
    looseCells(cells);
  }

  private void looseCells(List<CssBox> cells) {
    if (!cells.isEmpty()) {
      endLine();
      settleMargin();
      y += TableLayout.looseRow(cells, left, y, width);
      cells.clear();
    }
  }

  private void box(CssBox box) {
    if (box.isOutOfFlow()) {
      boolean inLine = line != null && Display.standsInLine(box.style);
      box.x = line != null && inLine ? line.cursor : left;
      box.y =
          y
              + pending.size()
              + (line == null || line.empty || inLine ? 0 : Glyphs.lineHeight(block.style));
    } else if (box.display == Display.LINE_BREAK) {
      lineBreak(box.style);
      y =
          Math.max(
              y,
              floats.cleared(
                  box.attribute("clear").isEmpty() ? box.style.keyword(Property.CLEAR) : "both"));
    } else if (box.floats()) {
      floating(box);
    } else if (box.isInline()) {
      inline(box);
    } else if (Display.standsInLine(box.style)) {
      atomic(box);
    } else {
      block(box);
    }
  }

  private void block(CssBox box) {
    endLine();
    Edges margin = Edges.margin(box.style, width);
    Margin before = atTop ? pending : pending.and(topMargin(box));
    double at = Math.max(y + before.size(), floats.cleared(box.style.keyword(Property.CLEAR)));
    boolean cleared = at > y + before.size();
    boolean apart = startsFlow(box);
    var gap = new Floats.Gap(left, left + width, 0);
    if (apart && !floats.placed().isEmpty()) {
      at =
          floats.fitting(
              at, left, left + width, Sizing.or(Sizing.stated(box, Property.WIDTH, width), 2));
      gap = floats.at(at, left + margin.left(), left + width - margin.right());
      gap = new Floats.Gap(gap.left() - margin.left(), gap.right() + margin.right(), 0);
    }
    double room = gap.right() - gap.left() - margin.across();
    double boxWidth = Sizing.width(box, room, width, true);
    box.x = gap.left() + margin.left() + blockShift(box, room - boxWidth);
    box.y = at;
    Layout.box(box, boxWidth, width, height, Double.NaN, apart ? null : floats.from(box.x, at));
    open.forEach(opened -> opened.box.hold(new Rectangle2D.Double(left, box.y, width, box.height)));
    Margin after = box.escapedMargin.and(margin.bottom());
    if (box.height == 0 && !cleared && !apart) {
      pending = before.and(after);
    } else {
      y = at + box.height;
      pending = after;
    }
    atTop = false;
  }

  private double blockShift(CssBox box, double spare) {
    boolean autoLeft = box.style.is(Property.MARGIN_LEFT, "auto");
    boolean autoRight = box.style.is(Property.MARGIN_RIGHT, "auto");
    if ((autoLeft && autoRight)
        || block.tag().equals("center")
        || box.attribute("align").equals("center")) {
      return Math.max(0, spare / 2);
    }
    return autoLeft
        ? Math.max(0, spare)
        : !autoRight && block.style.is(Property.DIRECTION, "rtl") ? spare : 0;
  }

  /** Whether margins and floats stop at the box's edge. */
  private static boolean startsFlow(CssBox box) {
    return box.display != Display.BLOCK
        || box.holdsOverflow()
        || box.containsPaint()
        || VerticalText.isSetIn(box)
        || Columns.areSetIn(box)
        || box.style.has(Property.DISPLAY, "flow-root");
  }

  /** A box's top margin, together with those of the first children that share its top edge. */
  private Margin topMargin(CssBox box) {
    Margin own = Margin.NONE.and(Edges.margin(box.style, width).top());
    if (startsFlow(box)
        || Edges.border(box.style).top() + Edges.padding(box.style, width).top() > 0) {
      return own;
    }
    for (Content child : box.children) {
      if (child instanceof CssBox first && !first.isOutOfFlow() && !first.floats()) {
        return Display.standsInLine(first.style) ? own : own.and(topMargin(first));
      } else if (child instanceof TextRun run && !run.text.isBlank()) {
        break;
      }
    }
    return own;
  }

  private void floating(CssBox box) {
    Edges margin = Edges.margin(box.style, width);
    Layout.box(box, Sizing.width(box, width - margin.across(), width, false), width, height);
    double outer = box.width + margin.across();
    boolean midLine = line != null && !line.empty;
    double from =
        y
            + pending.size()
            + (line != null && midLine && !line.fits(outer) ? Glyphs.lineHeight(block.style) : 0);
    double at =
        floats.fitting(
            Math.max(from, floats.cleared(box.style.keyword(Property.CLEAR))),
            left,
            left + width,
            outer);
    Floats.Gap gap = floats.at(at, left, left + width);
    boolean onLeft = Floats.isLeft(box.style.keyword(Property.FLOAT));
    double x = onLeft ? gap.left() : gap.right() - outer;
    floats.add(x, at, outer, box.height + margin.down(), onLeft);
    box.x = x + margin.left();
    box.y = at + margin.top();
    if (line != null && onLeft && at <= y + pending.size()) {
      line.cursor += outer;
    }
  }

  private void inline(CssBox box) {
    atTop = false;
    box.border = Edges.border(box.style);
    box.padding = Edges.padding(box.style, width);
    Edges margin = Edges.margin(box.style, width);
    var opened = new Open(box);
    open.add(opened);
    if (margin.left() != 0 || box.frame().left() != 0) {
      Line current = makeRoom(0);
      opened.start = current.cursor + margin.left();
      current.cursor = opened.start + box.frame().left();
    }
    double outside = raised;
    raised += lift(box);
    opened.raised = raised;
    content(box);
    raised = outside;
    if (line != null) {
      line.cursor += box.frame().right();
      piece(opened, line);
      line.cursor += margin.right();
    }
    open.remove(open.size() - 1);
  }

  private static double lift(CssBox box) {
    return box.style.sets(Property.VERTICAL_ALIGN)
        ? Sizing.or(box.style.length(Property.VERTICAL_ALIGN, Glyphs.lineHeight(box.style)), 0)
        : 0;
  }

  private static void piece(Open opened, Line line) {
    if (!Double.isNaN(opened.start)) {
      double size = opened.box.style.fontSize();
      Edges frame = opened.box.frame();
      var area =
          new Rectangle2D.Double(
              opened.start,
              -0.9 * size - frame.top() - opened.raised,
              line.cursor - opened.start,
              1.12 * size + frame.down());
      line.add(area, () -> opened.box.pieces.add(area));
      opened.start = Double.NaN;
    }
  }

  private void atomic(CssBox box) {
    Edges margin = Edges.margin(box.style, width);
    Layout.box(box, Sizing.width(box, width - margin.across(), width, false), width, height);
    mayBreak = !block.style.is(Property.WHITE_SPACE, "nowrap");
    Line current = makeRoom(box.width + margin.across());
    double outer = box.height + margin.down();
    boolean onText = !Sizing.isReplaced(box) && !box.holdsOverflow() && !box.children.isEmpty();
    double descent =
        onText
            ? Glyphs.lineHeight(box.style)
                - Glyphs.ascent(box.style)
                + box.frame().bottom()
                + margin.bottom()
            : 0;
    descent =
        switch (box.style.keyword(Property.VERTICAL_ALIGN)) {
              case "top", "text-top" -> outer - Glyphs.ascent(block.style);
              case "middle" -> outer / 2 - block.style.fontSize() / 4;
              case "bottom", "text-bottom" ->
                  Glyphs.lineHeight(block.style) - Glyphs.ascent(block.style);
              default -> descent - lift(box);
            }
            - raised;
    var area =
        new Rectangle2D.Double(
            current.cursor + margin.left(), descent - outer + margin.top(), box.width, box.height);
    current.add(
        area,
        () -> {
          box.x = area.x;
          box.y = area.y;
        });
    current.reach(outer - descent, outer);
    current.cursor += box.width + margin.across();
    mayBreak = !block.style.is(Property.WHITE_SPACE, "nowrap");
  }

  private void text(TextRun run) {
    Glyphs glyphs = Glyphs.of(run.style);
    boolean wraps = run.wraps();
    boolean keepsSpaces = run.keepsSpaces();
    double longestWord =
        run.breaksWords()
            ? Math.max(1, width / Math.max(1, glyphs.advance('n')))
            : run.text.length();
    Line onLine = null;
    for (int at = 0; at < run.text.length(); ) {
      char first = run.text.charAt(at);
      int end =
          Glyphs.isBlank(first)
              ? at + 1
              : Glyphs.wordEnd(run.text, at, (int) Math.min(run.text.length(), at + longestWord));
      if (first == '\n' && run.keepsLineEnds()) {
        lineBreak(run.style);
      } else if (TextRun.isSpace(first)) {
        space =
            keepsSpaces
                ? space + (first == '\t' ? tab(run.style, glyphs) : glyphs.advance(' '))
                : line == null || line.empty ? 0 : glyphs.advance(' ');
        mayBreak |= wraps;
      } else {
        double size = glyphs.width(run.text, at, end, false);
        Line current = makeRoom(size);
        if (current != onLine) {
          current.reach(Glyphs.ascent(run.style) + raised, Glyphs.lineHeight(run.style));
        }
        if (!Glyphs.isBlank(first)) {
          word(run, at, end, size, current, current == onLine);
          onLine = current;
        }
        current.cursor += size;
        mayBreak =
            wraps
                && !Glyphs.isBlank(first)
                && end < run.text.length()
                && !Glyphs.isBlank(run.text.charAt(end));
      }
      at = end;
    }
  }

  /** The least that a tab takes: one space, or nearly a whole stop if the page states wide ones. */
  private static double tab(Style style, Glyphs glyphs) {
    double space = glyphs.advance(' ');
    double stop =
        Sizing.or(style.number(Property.TAB_SIZE) * space, style.length(Property.TAB_SIZE, 0));
    return stop > 4 * WIDE_GAP * style.fontSize() ? stop : space;
  }

  private void word(TextRun run, int start, int end, double size, Line current, boolean sameLine) {
    double font = run.style.fontSize();
    int last = run.fragments.size() - 1;
    if (sameLine
        && Math.abs(current.cursor - run.fragments.get(last).area().getMaxX()) <= WIDE_GAP * font) {
      TextRun.Fragment before = run.fragments.get(last);
      Rectangle2D area = before.area();
      area.setRect(area.getX(), area.getY(), current.cursor + size - area.getX(), area.getHeight());
      run.fragments.set(last, new TextRun.Fragment(before.start(), end, area, before.style()));
    } else {
      var area =
          new Rectangle2D.Double(
              current.cursor, -Glyphs.CAP_HEIGHT * font - raised, size, Glyphs.CAP_HEIGHT * font);
      run.fragments.add(new TextRun.Fragment(start, end, area, styleOnLine(run)));
      current.add(area, () -> {});
    }
  }

  /** {@code ::first-line} reaches text that has no colour or size of its own. */
  private Style styleOnLine(TextRun run) {
    for (CssBox box = block; lines == 0 && box != null; box = box.y == 0 ? box.parent : null) {
      if (box.firstLine != null
          && run.style.colour(Property.COLOR).equals(box.style.colour(Property.COLOR))
          && run.style.fontSize() == box.style.fontSize()
          && !run.style.sets(Property.VISIBILITY)
          && !run.style.sets(Property.TEXT_FILL_COLOR)) {
        return box.firstLine;
      }
    }
    return run.style;
  }

  /** The line that something this wide goes on, with the cursor where it starts. */
  private Line makeRoom(double needed) {
    if (line != null && !line.empty && mayBreak && !line.fits(space + needed)) {
      endLine();
    }
    if (line == null) {
      settleMargin();
      y = floats.fitting(y, left, left + width, needed);
      Floats.Gap gap = floats.at(y, left, left + width);
      boolean indented = (lines == 0) != block.style.has(Property.TEXT_INDENT, "hanging");
      line =
          new Line(
              gap.left(),
              gap.right(),
              indented ? Sizing.or(block.style.length(Property.TEXT_INDENT, width), 0) : 0);
    }
    line.cursor += space;
    space = 0;
    for (int i = open.size() - 1; i >= 0 && Double.isNaN(open.get(i).start); i--) {
      open.get(i).start = line.cursor;
    }
    return line;
  }

  private void settleMargin() {
    y += pending.size();
    pending = Margin.NONE;
    atTop = false;
  }

  private void lineBreak(Style style) {
    space = 0;
    mayBreak = false;
    makeRoom(0).reach(Glyphs.ascent(style), Glyphs.lineHeight(style));
    endLine();
  }

  private void endLine() {
    Line full = line;
    if (full != null) {
      open.forEach(opened -> piece(opened, full));
      y += full.set(y, block.style);
      if (!full.empty
          && ++lines == block.style.number(Property.LINE_CLAMP)
          && block.style.keyword(Property.DISPLAY).endsWith("-box")) {
        clampedAt = y;
      }
    }
    line = null;
    space = 0;
  }
}
