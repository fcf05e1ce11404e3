package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.pdf.layout.Letter;
import dev.lazaret.worker.pdf.layout.RotatedCoordinates;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds struck text. A PDF has only a thin line that runs through some letters, and begins and ends
 * with them. The line must be seen, or a file could cancel words that a person takes as valid.
 */
final class StrikeLines {
  private static final double DOTS_PER_INCH = 200;

  /** In font sizes above the baseline, an underline is lower and the rule of a table higher. */
  private static final float LOWEST = 0.14f;

  private static final float HIGHEST = 0.52f;

  /** A line that runs on further beyond the letters, in font sizes, is part of a drawing. */
  private static final float MAX_OVERHANG = 1.2f;

  private static final int MAX_LETTERS = 1000;

  /** The part of a line that crosses one letter. */
  private record Crossing(Letter letter, Rectangle2D line) {}

  private StrikeLines() {}

  /** Returns the letters, of which those under a visible line are marked as struck. */
  static List<Letter> mark(OpenPdf pdf, DisplayedPage page, List<Box> lines, List<Letter> letters)
      throws IOException {
    if (lines.isEmpty()) {
      return letters;
    }
    var index =
        new SpatialIndex<>(
            page.bounds(), letters, letter -> RotatedCoordinates.rectangle(letter.box()));
    var crossings = new ArrayList<Crossing>();
    for (Box line : lines) {
      crossings.addAll(crossings(line, index.at(RotatedCoordinates.rectangle(line), MAX_LETTERS)));
    }
    if (crossings.isEmpty()) {
      return letters;
    }
    List<Rectangle2D> areas = crossings.stream().map(StrikeLines::surroundings).toList();
    // Without the text, whatever stands out along the line is the line.
    RegionRenderer.Picture picture =
        RegionRenderer.paint(
            pdf, page, areas, DOTS_PER_INCH, key -> true, RegionRenderer.Paper.WHITE);
    Set<Letter> struck = new HashSet<>();
    for (Crossing crossing : crossings) {
      int ground = new PagePatch(picture, surroundings(crossing)).ground();
      boolean across = crossing.letter().angle() % 180 == 0;
      if (new PagePatch(picture, crossing.line()).inkedLength(ground, across) > 0.6) {
        struck.add(crossing.letter());
      }
    }
    return letters.stream()
        .map(letter -> struck.contains(letter) ? letter.withStyle(SpanStyle.STRUCK) : letter)
        .toList();
  }

  private static Rectangle2D surroundings(Crossing crossing) {
    return RotatedCoordinates.rectangle(crossing.letter().box());
  }

  private static List<Crossing> crossings(Box line, List<Letter> near) {
    List<Letter> crossed = near.stream().filter(letter -> crosses(line, letter)).toList();
    if (crossed.isEmpty()) {
      return List.of();
    }
    Letter first = crossed.get(0);
    Box level = RotatedCoordinates.fromPage(line, first.angle());
    double left = crossed.stream().mapToDouble(Letter::x).min().orElseThrow();
    double right =
        crossed.stream().mapToDouble(letter -> letter.x() + letter.width()).max().orElseThrow();
    // A line that is shorter than its one letter can hide in the bar of a 4 or an H.
    if (Math.max(left - level.x(), level.right() - right) > MAX_OVERHANG * first.size()
        || level.width() < 0.97f * first.width()) {
      return List.of();
    }
    Rectangle2D reach = Rectangles.grown(RotatedCoordinates.rectangle(line), 0.3);
    return crossed.stream()
        .map(
            letter ->
                new Crossing(
                    letter, reach.createIntersection(RotatedCoordinates.rectangle(letter.box()))))
        .toList();
  }

  private static boolean crosses(Box line, Letter letter) {
    if (letter.angle() % 90 != 0) {
      return false;
    }
    Box level = RotatedCoordinates.fromPage(line, letter.angle());
    float height = (letter.baseline() - level.y() - level.height() / 2) / letter.size();
    float covered =
        Math.min(level.right(), letter.x() + letter.width()) - Math.max(level.x(), letter.x());
    return level.width() > level.height()
        && level.height() < 0.25f * letter.size()
        && height > LOWEST
        && height < HIGHEST
        && covered > 0.6f * letter.width();
  }
}
