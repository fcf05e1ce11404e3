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
      if (run.isEmpty()
          || !(follows(run.get(run.size() - 1), letter, rulings) || sharesBase(run, letter))) {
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
    for (List<Letter> run : interlocked(line, rulings)) {
      if (!letters.isEmpty() && !follows(letters.get(letters.size() - 1), run.get(0), rulings)) {
        segments.add(LineSegment.of(letters));
        letters = new ArrayList<>();
      }
      letters.addAll(run);
    }
    segments.add(LineSegment.of(letters));
  }

  /**
   * Puts together the runs whose letters fill each other's gaps, as those of a line that is drawn
   * in bands do.
   */
  private static List<List<Letter>> interlocked(List<List<Letter>> line, Rulings rulings) {
    var result = new ArrayList<List<Letter>>();
    int start = 0;
    while (start < line.size()) {
      var letters = new ArrayList<Letter>();
      float reach = Float.MAX_VALUE;
      int end = start;
      for (; end < line.size() && line.get(end).get(0).x() < reach; end++) {
        List<Letter> run = line.get(end);
        float last = run.get(run.size() - 1).x();
        reach = end == start ? last : Math.max(reach, last);
        letters.addAll(run);
      }
      end = Math.max(end, start + 1);
      if (end - start > 1 && fitSideBySide(letters)) {
        result.addAll(runs(letters, rulings));
      } else {
        result.addAll(line.subList(start, end));
      }
      start = end;
    }
    return result;
  }

  /** Sorts letters from left to right, and returns whether none of them lies on the next. */
  private static boolean fitSideBySide(List<Letter> letters) {
    letters.sort(Comparator.comparingDouble(Letter::x));
    for (int i = 1; i < letters.size(); i++) {
      Letter before = letters.get(i - 1);
      Letter letter = letters.get(i);
      if (before.right() - letter.x() > 0.6f * Math.min(before.width(), letter.width())) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a letter is an exponent that follows an index, like the charge of an ion. */
  private static boolean sharesBase(List<Letter> run, Letter letter) {
    Letter index = run.get(run.size() - 1);
    float gap = (letter.x() - index.right()) / letter.size();
    return gap > -0.7f
        && gap < 0.3f
        && run.subList(Math.max(0, run.size() - 4), run.size()).stream()
            .anyMatch(
                base ->
                    Math.max(index.size(), letter.size()) < 0.85f * base.size()
                        && index.baseline() > base.baseline()
                        && letter.baseline() < base.baseline()
                        && base.baseline() - letter.baseline() < 0.55f * base.size());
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
