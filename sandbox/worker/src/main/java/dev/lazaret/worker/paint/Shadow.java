package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The shadow of a box or of text. */
record Shadow(double x, double y, double blur, double spread, Colour colour, boolean inset) {
  static List<Shadow> list(Style style, Property property) {
    return style.sets(property)
        ? Term.split(style.get(property), ',').stream().map(terms -> of(terms, style)).toList()
        : List.of();
  }

  static Shadow of(List<Term> terms, Style style) {
    double[] lengths =
        Arrays.copyOf(
            terms.stream()
                .mapToDouble(term -> style.length(term, 0))
                .filter(length -> !Double.isNaN(length))
                .toArray(),
            4);
    Colour colour =
        terms.stream()
            .map(style::colour)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(style.colour(Property.COLOR));
    return new Shadow(
        lengths[0],
        lengths[1],
        lengths[2],
        lengths[3],
        colour,
        terms.stream().anyMatch(term -> term.is("inset")));
  }
}
