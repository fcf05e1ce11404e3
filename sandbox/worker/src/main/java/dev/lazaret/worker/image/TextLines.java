package dev.lazaret.worker.image;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds lines of print without reading them, at a small part of the cost of OCR. A line is a row of
 * outlines of like height on an even ground, which a level line crosses as often as letters do.
 */
public final class TextLines {
  /** The edge of the palest legible ink changes the brightness by this much. */
  private static final int LEGIBLE_STEP = 20;

  private static final int FAINT_STEP = 3;
  private static final int MIN_HEIGHT = 6;
  private static final int MAX_HEIGHT = 160;

  /** A letter has nearly two strokes, so this is a short word. */
  private static final int WORD_STROKES = 7;

  /** A logo has less than one line of about 22 letters, and less than about 40 letters in all. */
  private static final int SENTENCE_STROKES = 40;

  private static final int TEXT_STROKES = 70;

  /** A picture with more pixels is searched at a lower resolution. */
  private static final double MAX_PIXELS = 2.5e6;

  record Line(Rectangle box, int strokes) {}

  private TextLines() {}

  /** Returns whether a sentence of small print fits in that many points. */
  public static boolean hasRoom(double width, double height) {
    return Math.min(width, height) >= 8 && Math.max(width, height) >= 90;
  }

  /** Returns whether a picture has more words than a logo, upright or turned, dark or faint. */
  public static boolean holdsText(Pixels picture) {
    Pixels level = picture.reduced(MAX_PIXELS);
    return isText(find(level, LEGIBLE_STEP))
        || isText(find(level.turned(1), LEGIBLE_STEP))
        || isText(faint(level));
  }

  /** Returns the amount of print that runs across the picture after some quarter turns. */
  static int strokes(Pixels picture, int turns) {
    return strokes(find(picture.reduced(MAX_PIXELS).turned(turns), LEGIBLE_STEP));
  }

  /** Returns the lines that are too pale for a person to read. */
  static List<Line> faint(Pixels picture) {
    return find(picture, FAINT_STEP).stream()
        .filter(line -> !InkMask.of(picture, line.box()).standsOut())
        .toList();
  }

  private static boolean isText(List<Line> lines) {
    return strokes(lines) >= TEXT_STROKES
        || lines.stream().anyMatch(line -> line.strokes() >= SENTENCE_STROKES);
  }

  private static int strokes(List<Line> lines) {
    return lines.stream().mapToInt(Line::strokes).sum();
  }

  private static List<Line> find(Pixels picture, int step) {
    var lines = new ArrayList<Line>();
    for (Rectangle row : rows(outlines(edges(picture, step), picture.width()))) {
      if (row.width >= 2 * row.height) {
        InkMask ink = InkMask.of(picture, row);
        int strokes = ink.isFlat() ? ink.strokes(0, row.width + 4) : 0;
        if (strokes >= Math.max(WORD_STROKES, row.width / row.height) && !ink.isBarCode()) {
          lines.add(new Line(row, strokes));
        }
      }
    }
    return lines;
  }

  /** Marks where the brightness changes. The outermost pixels are never marked. */
  private static boolean[] edges(Pixels picture, int step) {
    int[] rgb = picture.rgb();
    int width = picture.width();
    var edges = new boolean[rgb.length];
    for (int y = 1; y < picture.height() - 1; y++) {
      for (int i = y * width + 1; i < (y + 1) * width - 1; i++) {
        int grey = Pixels.grey(rgb[i]);
        edges[i] =
            Math.abs(grey - Pixels.grey(rgb[i + 1])) >= step
                || Math.abs(grey - Pixels.grey(rgb[i + width])) >= step;
      }
    }
    return edges;
  }

  /** Returns the bounds of the connected edges that are as high as letters, and clears them all. */
  private static List<Rectangle> outlines(boolean[] edges, int width) {
    var outlines = new ArrayList<Rectangle>();
    var pending = new int[edges.length];
    int[] around = {-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1};
    for (int start = 0; start < edges.length; start++) {
      if (!edges[start]) {
        continue;
      }
      var box = new Rectangle(start % width, start / width, 0, 0);
      edges[start] = false;
      pending[0] = start;
      for (int count = 1; count > 0; ) {
        int at = pending[--count];
        box.add(at % width + 1, at / width + 1);
        box.add(at % width, at / width);
        for (int offset : around) {
          if (edges[at + offset]) {
            edges[at + offset] = false;
            pending[count++] = at + offset;
          }
        }
      }
      if (box.height >= MIN_HEIGHT && box.height <= MAX_HEIGHT) {
        outlines.add(box);
      }
    }
    return outlines;
  }

  private static List<Rectangle> rows(List<Rectangle> outlines) {
    outlines.sort(Comparator.comparingInt(box -> box.x));
    var rows = new ArrayList<Rectangle>();
    var open = new ArrayList<Rectangle>();
    for (Rectangle box : outlines) {
      open.removeIf(row -> box.x - row.getMaxX() > 1.2 * row.height);
      Rectangle row = open.stream().filter(each -> goesOn(each, box)).findFirst().orElse(null);
      if (row == null) {
        open.add(box);
        rows.add(box);
      } else {
        row.add(box);
      }
    }
    return rows;
  }

  private static boolean goesOn(Rectangle row, Rectangle box) {
    double shared = Math.min(row.getMaxY(), box.getMaxY()) - Math.max(row.y, box.y);
    return shared >= 0.6 * Math.min(row.height, box.height)
        && Math.max(row.height, box.height) <= 2.5 * Math.min(row.height, box.height);
  }
}
