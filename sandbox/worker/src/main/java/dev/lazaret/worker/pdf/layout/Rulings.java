package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The level and upright lines of a page, with broken and doubled ones joined. */
final class Rulings {
  /** Lines within this many points of each other count as one line, or as meeting. */
  static final float TOUCH = 2.5f;

  /** A page with more lines than this is a drawing. */
  private static final int MAX_LINES = 1500;

  /** A line at a position on one axis, which runs between two positions on the other. */
  record Line(float at, float from, float to) {
    boolean reaches(float position) {
      return position >= from - TOUCH && position <= to + TOUCH;
    }

    boolean crosses(Line other) {
      return reaches(other.at) && other.reaches(at);
    }
  }

  private final List<Line> level;
  private final List<Line> upright;
  private final NavigableMap<Float, List<Line>> uprightByX = new TreeMap<>();

  Rulings(List<Box> strokes, int angle) {
    var across = new ArrayList<Line>();
    var down = new ArrayList<Line>();
    for (Box stroke : angle % 90 == 0 ? strokes : List.<Box>of()) {
      Box box = RotatedCoordinates.fromPage(stroke, angle);
      if (box.width() >= box.height()) {
        across.add(new Line(box.y() + box.height() / 2, box.x(), box.right()));
      } else {
        down.add(new Line(box.x() + box.width() / 2, box.y(), box.bottom()));
      }
    }
    level = joined(across);
    upright = joined(down);
    upright.forEach(
        line -> uprightByX.computeIfAbsent(line.at(), x -> new ArrayList<>()).add(line));
  }

  /** Returns the level lines together with the upper and lower edges of tinted rectangles. */
  static List<Line> dividers(List<Box> strokes, List<Box> shades, int angle) {
    var lines = new ArrayList<>(new Rulings(strokes, angle).level());
    for (Box shade : angle % 90 == 0 ? shades : List.<Box>of()) {
      Box box = RotatedCoordinates.fromPage(shade, angle);
      lines.add(new Line(box.y(), box.x(), box.right()));
      lines.add(new Line(box.bottom(), box.x(), box.right()));
    }
    return joined(lines);
  }

  List<Line> level() {
    return level;
  }

  List<Line> upright() {
    return upright;
  }

  boolean between(Letter left, Letter right) {
    float y = left.baseline() - 0.3f * left.size();
    for (List<Line> lines : uprightByX.subMap(left.right() - 0.5f, right.x() + 0.5f).values()) {
      for (Line line : lines) {
        // The short ticks of a comb field stand between the letters of one value, and do not count.
        if (line.from() < y - 0.4f * left.size() && line.to() > y) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<Line> joined(List<Line> lines) {
    lines.sort(Comparator.comparingDouble(Line::at));
    var joined = new ArrayList<Line>();
    int start = 0;
    while (start < lines.size()) {
      float at = lines.get(start).at();
      int end = start;
      while (end < lines.size() && lines.get(end).at() - at <= TOUCH) {
        end++;
      }
      List<Line> same = lines.subList(start, end);
      same.sort(Comparator.comparingDouble(Line::from));
      float from = same.get(0).from();
      float to = from;
      for (Line line : same) {
        if (line.from() > to + TOUCH) {
          joined.add(new Line(at, from, to));
          from = line.from();
        }
        to = Math.max(to, line.to());
      }
      joined.add(new Line(at, from, to));
      start = end;
    }
    joined.removeIf(line -> line.to() - line.from() < 2 * TOUCH);
    return joined.size() > MAX_LINES ? List.of() : joined;
  }
}
