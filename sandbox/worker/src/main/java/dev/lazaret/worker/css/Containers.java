package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Conditions.Truth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers container queries. Styles come before layout, so only stated sizes are known. */
final class Containers {
  private final @Nullable Style parent;

  /** Set when an answer rested on a size that no style states. */
  boolean guessed;

  Containers(@Nullable Style parent) {
    this.parent = parent;
  }

  Truth holds(List<Term> query) {
    boolean named = !query.isEmpty() && !query.get(0).keyword().matches("|not");
    List<Term> condition = named ? query.subList(1, query.size()) : query;
    boolean bySize = !Declaration.contains(condition, term -> term.calls("style"));
    for (Style style = parent; style != null; style = style.parent) {
      Style container = style;
      if ((!named || style.get(Property.CONTAINER_NAME).contains(query.get(0)))
          && (!bySize || style.sets(Property.CONTAINER_TYPE))) {
        return Conditions.evaluate(condition, term -> feature(term, container));
      }
    }
    return Truth.UNKNOWN;
  }

  private Truth feature(Term term, Style container) {
    if (term.calls("style")) {
      List<Term> parts = Term.solid(term.parts());
      List<Term> value = parts.isEmpty() ? null : container.variables.get(parts.get(0).text());
      return Truth.of(
          value != null
              && (parts.size() < 2 || Term.solid(value).equals(parts.subList(2, parts.size()))));
    }
    guessed |= Double.isNaN(container.length(Property.WIDTH, Double.NaN));
    double height = container.length(Property.HEIGHT, Double.NaN);
    return Conditions.feature(term, width(container), height);
  }

  private static double width(@Nullable Style style) {
    if (style == null) {
      return Calc.SCREEN_WIDTH;
    }
    double outer = width(style.parent);
    double stated = style.length(Property.WIDTH, outer);
    return Double.isNaN(stated) ? outer : stated;
  }
}
