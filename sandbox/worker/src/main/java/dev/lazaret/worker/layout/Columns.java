package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sets a block's content in one narrow strip, and then cuts that into columns between lines. */
final class Columns {
  private static final int BALANCING_ROUNDS = 16;

  /** A stretch of the strip that cannot be cut. */
  private record Band(double top, double bottom) {}

  private final CssBox box;
  private final double gap;
  private final int count;
  private final double width;
  private final List<Band> bands = new ArrayList<>();

  Columns(CssBox box, double room) {
    this.box = box;
    gap = Sizing.or(box.style.length(Property.COLUMN_GAP, room), box.style.fontSize());
    double fitting = (room + gap) / (Math.max(1, box.style.length(Property.COLUMN_WIDTH, 0)) + gap);
    double stated = box.style.number(Property.COLUMN_COUNT);
    count = (int) Math.max(1, Math.min(Sizing.or(stated, fitting), Sizing.or(fitting, stated)));
    width = Math.max(0, (room + gap) / count - gap);
  }

  static boolean areSetIn(CssBox box) {
    return box.display == Display.BLOCK
        && (box.style.sets(Property.COLUMN_COUNT) || box.style.sets(Property.COLUMN_WIDTH));
  }

  /**
   * Returns the height of the columns. What a stated or greatest height leaves over goes into more.
   */
  double arrange(double stated, double greatest) {
    double whole = new Flow(box, width, Double.NaN, null).arrange();
    gather(box, 0);
    bands.sort(Comparator.comparingDouble(Band::top));
    double limit = Sizing.or(stated, greatest);
    double height = box.style.sets(Property.COLUMN_FILL) ? whole : balanced(whole);
    NavigableMap<Double, Integer> starts = starts(Math.min(height, Sizing.or(limit, height)));
    distribute(box, 0, starts);
    double tallest = height;
    for (Band band : bands) {
      tallest = Math.max(tallest, band.bottom - band.top);
    }
    return Math.min(whole, tallest);
  }

  private double balanced(double whole) {
    double low = whole / count;
    double high = whole;
    for (int round = 0; round < BALANCING_ROUNDS; round++) {
      double middle = (low + high) / 2;
      if (starts(middle).size() > count) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high;
  }

  /** Where in the strip each column starts, with its index. */
  private NavigableMap<Double, Integer> starts(double height) {
    double start = box.frame().top();
    NavigableMap<Double, Integer> starts = new TreeMap<>(Map.of(start, 0));
    double reached = start;
    for (Band band : bands) {
      if (band.bottom - start > height + 0.5
          && reached > start
          && band.top > Math.max(start, reached - 1)) {
        start = band.top;
        starts.put(start, starts.size());
      }
      reached = Math.max(reached, band.bottom);
    }
    return starts;
  }

  /** A block that neither paints nor clips may be cut; any other moves as a whole. */
  private static boolean isDivisible(CssBox box) {
    return box.display == Display.BLOCK
        && !Display.standsInLine(box.style)
        && !box.floats()
        && !box.holdsOverflow()
        && !box.isTransformed()
        && box.view == null
        && !areSetIn(box)
        && box.style.colour(Property.BACKGROUND_COLOR).alpha() == 0
        && Stream.of(
                Property.BACKGROUND_IMAGE,
                Property.POSITION,
                Property.HEIGHT,
                Property.CONTAIN,
                Property.CONTENT_VISIBILITY,
                Property.CLIP_PATH,
                Property.MASK_IMAGE,
                Property.BOX_SHADOW)
            .noneMatch(box.style::sets)
        && box.border.across() + box.border.down() < box.style.fontSize() / 4;
  }

  private void gather(CssBox holder, double top) {
    for (Content child : holder.children) {
      if (child instanceof TextRun run) {
        double half = Glyphs.lineHeight(run.style) / 2;
        for (TextRun.Fragment line : run.fragments) {
          double middle = top + line.area().getCenterY();
          bands.add(new Band(middle - half, middle + half));
        }
      } else if (child instanceof CssBox inner && (inner.isInline() || isDivisible(inner))) {
        gather(inner, top + inner.y);
      } else if (child instanceof CssBox inner && inner.height > 0) {
        bands.add(new Band(top + inner.y, top + inner.y + inner.height));
      }
    }
  }

  private void distribute(CssBox holder, double top, NavigableMap<Double, Integer> starts) {
    for (Content child : holder.children) {
      if (child instanceof CssBox inner && isDivisible(inner)) {
        distribute(inner, top + inner.y, starts);
      } else {
        CssBox.move(child, area -> shift(top + area.getCenterY(), starts));
      }
    }
  }

  private Point2D shift(double y, NavigableMap<Double, Integer> starts) {
    Map.Entry<Double, Integer> column =
        Objects.requireNonNullElse(starts.floorEntry(y), starts.firstEntry());
    int place =
        box.style.is(Property.DIRECTION, "rtl") ? count - 1 - column.getValue() : column.getValue();
    return new Point2D.Double(place * (width + gap), starts.firstKey() - column.getKey());
  }
}
