package dev.lazaret.worker.pdf.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Groups letters of one direction into line segments. */
final class LineSegmenter {
  /** A gap wider than this share of the font size, about three spaces, ends a segment. */
  static final float WIDE_GAP = 0.8f;

  private LineSegmenter() {}

  static List<LineSegment> of(List<Letter> letters, Rulings rulings) {
    List<List<Letter>> runs = runs(Accents.attach(letters), rulings);
    runs.sort(Comparator.comparingDouble(run -> run.get(0).baseline()));
    var segments = new ArrayList<LineSegment>();
    int start = 0;
    while (start < runs.size()) {
      Letter first = runs.get(start).get(0);
      int end = start + 1;
      while (end < runs.size() && level(first, runs.get(end).get(0))) {
        end++;
      }
      join(runs.subList(start, end), rulings, segments);
      start = end;
    }
    return segments;
  }

  /** Letters drawn one after the other stay together, even where other text overlaps them. */
  private static List<List<Letter>> runs(List<Letter> letters, Rulings rulings) {
    var runs = new ArrayList<List<Letter>>();
    var run = new ArrayList<Letter>();
    for (Letter letter : letters) {
      if (run.isEmpty() || !follows(run.get(run.size() - 1), letter, rulings)) {
        run = new ArrayList<>();
        runs.add(run);
      }
      run.add(letter);
    }
    return runs;
  }

  private static void join(List<List<Letter>> line, Rulings rulings, List<LineSegment> segments) {
    line.sort(Comparator.comparingDouble(run -> run.get(0).x()));
    var letters = new ArrayList<Letter>();
    for (List<Letter> run : line) {
      if (!letters.isEmpty() && !follows(letters.get(letters.size() - 1), run.get(0), rulings)) {
        segments.add(LineSegment.of(letters));
        letters = new ArrayList<>();
      }
      letters.addAll(run);
    }
    segments.add(LineSegment.of(letters));
  }

  private static boolean level(Letter one, Letter other) {
    return Math.abs(one.baseline() - other.baseline()) < 0.3f * Math.min(one.size(), other.size());
  }

  private static boolean follows(Letter before, Letter letter, Rulings rulings) {
    float size = Math.max(before.size(), letter.size());
    float gap = letter.x() - before.right();
    float limit = WIDE_GAP * (size + Math.min(before.size(), letter.size())) / 2;
    return Math.abs(letter.baseline() - before.baseline()) < 0.55f * size
        && letter.x() > before.x() - 0.1f * size
        && gap > -0.7f * size
        && gap < limit
        && (gap < 0.1f * size || !rulings.between(before, letter));
  }
}
