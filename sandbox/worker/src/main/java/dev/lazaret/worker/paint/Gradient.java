package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A CSS gradient on a tile whose corner is the origin. */
final class Gradient implements Fill {
  record Stop(double offset, Colour colour) {}

  private final List<Stop> stops = new ArrayList<>();
  private final java.util.function.DoubleBinaryOperator progress;
  private final boolean repeats;

  Gradient(Term function, Style style, double width, double height) {
    List<List<Term>> groups = Term.split(Term.solid(function.parts()), ',');
    List<Term> setUp =
        groups.get(0).stream().anyMatch(term -> style.colour(term) != null)
            ? List.of()
            : groups.get(0);
    repeats = function.name().contains("repeating");
    List<Term> at =
        setUp.stream()
            .dropWhile(term -> !term.is("at"))
            .skip(1)
            .takeWhile(term -> !term.is("in"))
            .toList();
    Point2D centre = Transforms.point(at, style, width, height);
    double length;
    if (function.name().contains("radial")) {
      double across = Math.sqrt(2) * Math.max(centre.getX(), width - centre.getX());
      double down = Math.sqrt(2) * Math.max(centre.getY(), height - centre.getY());
      boolean round = setUp.stream().anyMatch(term -> term.is("circle"));
      length = round ? Math.hypot(across, down) / Math.sqrt(2) : across;
      progress =
          (x, y) ->
              Math.hypot(
                  (x - centre.getX()) / length, (y - centre.getY()) / (round ? length : down));
    } else if (function.name().contains("conic")) {
      length = 1;
      progress = (x, y) -> 0.5 + Math.atan2(centre.getX() - x, y - centre.getY()) / (2 * Math.PI);
    } else {
      double angle = angle(setUp, function.name().startsWith("-webkit"), width, height);
      length = Math.abs(width * Math.sin(angle)) + Math.abs(height * Math.cos(angle));
      progress =
          (x, y) ->
              0.5
                  + ((x - width / 2) * Math.sin(angle) - (y - height / 2) * Math.cos(angle))
                      / length;
    }
    groups.forEach(group -> addStops(group, style, length));
    spread(stops);
  }

  private static double angle(List<Term> setUp, boolean prefixed, double width, double height) {
    double across = 0;
    double up = 0;
    for (Term term : setUp) {
      if (!Double.isNaN(Calc.degrees(term))) {
        return Math.toRadians(prefixed ? 90 - Calc.degrees(term) : Calc.degrees(term));
      }
      across += term.is("right") ? height : term.is("left") ? -height : 0;
      up += term.is("top") ? width : term.is("bottom") ? -width : 0;
    }
    return across == 0 && up == 0 ? Math.PI : Math.atan2(across, up) + (prefixed ? Math.PI : 0);
  }

  private void addStops(List<Term> group, Style style, double length) {
    if (group.size() == 1 && group.get(0).name().matches("from|to|color-stop")) {
      addStops(group.get(0).arguments(), style, length);
      return;
    }
    Colour colour =
        group.stream().map(style::colour).filter(Objects::nonNull).findFirst().orElse(null);
    if (colour != null) {
      int before = stops.size();
      for (Term term : group) {
        double offset = style.length(term, length) / length;
        offset = Double.isNaN(offset) ? Calc.degrees(term) / 360 : offset;
        if (!Double.isNaN(offset)) {
          stops.add(new Stop(offset, colour));
        }
      }
      if (stops.size() == before) {
        stops.add(new Stop(Double.NaN, colour));
      }
    }
  }

  /** Puts the stops in order, and shares the room evenly among those that state no place. */
  static void spread(List<Stop> stops) {
    int known = -1;
    for (int i = 0; i < stops.size(); i++) {
      double offset = stops.get(i).offset;
      offset = !Double.isNaN(offset) ? offset : i == 0 ? 0 : i == stops.size() - 1 ? 1 : Double.NaN;
      if (!Double.isNaN(offset)) {
        double from = known < 0 ? offset : stops.get(known).offset;
        for (int j = known + 1; j <= i; j++) {
          stops.set(
              j,
              new Stop(
                  from + Math.max(0, offset - from) * (j - known) / (i - known),
                  stops.get(j).colour));
        }
        known = i;
      }
    }
  }

  @Override
  public Colour at(double x, double y) {
    double offset = progress.applyAsDouble(x, y);
    if (repeats && !stops.isEmpty()) {
      double period = stops.get(stops.size() - 1).offset - stops.get(0).offset;
      offset -= period * Math.floor((offset - stops.get(0).offset) / period);
    }
    return along(stops, offset);
  }

  static Colour along(List<Stop> stops, double offset) {
    if (stops.isEmpty()) {
      return Colour.TRANSPARENT;
    }
    int found =
        Collections.binarySearch(
            stops, new Stop(offset, Colour.TRANSPARENT), Comparator.comparingDouble(Stop::offset));
    int next = found >= 0 ? found + 1 : -found - 1;
    Stop before = stops.get(Math.max(0, next - 1));
    Stop after = stops.get(Math.min(stops.size() - 1, next));
    return before.offset == after.offset
        ? before.colour
        : Effects.mix(
            before.colour, after.colour, (offset - before.offset) / (after.offset - before.offset));
  }
}
