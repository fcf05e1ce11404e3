package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Term.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Media, support and container conditions, as they come out on a light desktop screen. */
final class Conditions {
  /** A browser takes a feature that it does not know as neither true nor false. */
  enum Truth {
    NO,
    UNKNOWN,
    YES;

    static Truth of(boolean holds) {
      return holds ? YES : NO;
    }

    Truth not() {
      return values()[YES.ordinal() - ordinal()];
    }

    Truth and(Truth other) {
      return compareTo(other) < 0 ? this : other;
    }
  }

  private static final Map<String, String> SCREEN =
      Map.ofEntries(
          Map.entry("hover", "hover"),
          Map.entry("any-hover", "hover"),
          Map.entry("pointer", "fine"),
          Map.entry("any-pointer", "fine"),
          Map.entry("prefers-color-scheme", "light"),
          Map.entry("prefers-reduced-motion", "no-preference"),
          Map.entry("prefers-reduced-transparency", "no-preference"),
          Map.entry("prefers-contrast", "no-preference"),
          Map.entry("forced-colors", "none"),
          Map.entry("scripting", "enabled"),
          Map.entry("update", "fast"),
          Map.entry("display-mode", "browser"),
          Map.entry("color-gamut", "srgb"),
          Map.entry("dynamic-range", "standard"),
          Map.entry("device-posture", "continuous"),
          Map.entry("overflow-block", "scroll"),
          Map.entry("overflow-inline", "scroll"));

  private Conditions() {}

  static boolean media(List<Term> queries) {
    List<Term> solid = Term.solid(queries);
    return solid.isEmpty() || Term.split(solid, ',').stream().anyMatch(q -> query(q) == Truth.YES);
  }

  private static Truth query(List<Term> terms) {
    boolean negated = !terms.isEmpty() && terms.get(0).is("not");
    int type = negated || (!terms.isEmpty() && terms.get(0).is("only")) ? 1 : 0;
    Function<Term, Truth> leaf = term -> feature(term, Calc.SCREEN_WIDTH, Calc.SCREEN_HEIGHT);
    if (type >= terms.size() || terms.get(type).type() != Type.IDENT) {
      return evaluate(terms, leaf);
    }
    Truth result = Truth.of(terms.get(type).is("screen") || terms.get(type).is("all"));
    if (terms.size() > type + 1) {
      if (!terms.get(type + 1).is("and")) {
        return Truth.UNKNOWN;
      }
      result = result.and(evaluate(terms.subList(type + 2, terms.size()), leaf));
    }
    return negated ? result.not() : result;
  }

  /** Works out "not", "and", "or" and brackets; {@code leaf} judges what is left. */
  static Truth evaluate(List<Term> terms, Function<Term, Truth> leaf) {
    if (terms.size() == 2 && terms.get(0).is("not")) {
      return operand(terms.get(1), leaf).not();
    } else if (terms.size() % 2 == 0) {
      return Truth.UNKNOWN;
    }
    Truth result = operand(terms.get(0), leaf);
    for (int i = 1; i < terms.size(); i += 2) {
      String operator = terms.get(i).keyword();
      if (!operator.matches("and|or") || !terms.get(1).is(operator)) {
        return Truth.UNKNOWN;
      }
      Truth next = operand(terms.get(i + 1), leaf);
      result = operator.equals("and") ? result.and(next) : result.not().and(next.not()).not();
    }
    return result;
  }

  private static Truth operand(Term term, Function<Term, Truth> leaf) {
    List<Term> inner = Term.solid(term.parts());
    boolean nested =
        term.type() == Type.PARENS
            && !inner.isEmpty()
            && (inner.get(0).is("not")
                || inner.get(0).type() == Type.PARENS
                || Grammar.functions("style selector").test(inner.get(0)));
    return nested ? evaluate(inner, leaf) : leaf.apply(term);
  }

  static Truth feature(Term term, double width, double height) {
    List<Term> terms = Term.solid(term.parts());
    if (term.type() != Type.PARENS || terms.isEmpty()) {
      return Truth.UNKNOWN;
    }
    String name = terms.get(0).keyword();
    String state =
        name.equals("orientation") ? (width > height ? "landscape" : "portrait") : SCREEN.get(name);
    if (state != null) {
      return Truth.of(
          terms.size() == 1
              ? !state.matches("none|no-preference")
              : terms.size() == 3 && terms.get(2).is(state));
    } else if (terms.size() == 1) {
      return compare(measure(name, width, height), ">", 0);
    } else if (terms.get(1).is(':')) {
      String operator = name.contains("min-") ? ">=" : name.contains("max-") ? "<=" : "=";
      double actual = measure(name.replaceFirst("m(in|ax)-", ""), width, height);
      return compare(actual, operator, amount(terms.subList(2, terms.size())));
    }
    return range(terms, width, height);
  }

  private static Truth range(List<Term> terms, double width, double height) {
    List<List<Term>> sides = new ArrayList<>(List.of(new ArrayList<>()));
    List<String> operators = new ArrayList<>();
    for (Term term : terms) {
      List<Term> side = sides.get(sides.size() - 1);
      if (!term.is('<') && !term.is('>') && !term.is('=')) {
        side.add(term);
      } else if (side.isEmpty() && !operators.isEmpty()) {
        operators.add(operators.remove(operators.size() - 1) + term.text());
      } else {
        operators.add(term.text());
        sides.add(new ArrayList<>());
      }
    }
    double[] values =
        sides.stream()
            .mapToDouble(
                side ->
                    Grammar.one(Grammar.NAME).test(side)
                        ? measure(side.get(0).name(), width, height)
                        : amount(side))
            .toArray();
    Truth result = operators.isEmpty() ? Truth.UNKNOWN : Truth.YES;
    for (int i = 0; i < operators.size(); i++) {
      result = result.and(compare(values[i], operators.get(i), values[i + 1]));
    }
    return result;
  }

  private static double measure(String feature, double width, double height) {
    return switch (feature) {
      case "width", "device-width", "inline-size" -> width;
      case "height", "device-height", "block-size" -> height;
      case "aspect-ratio", "device-aspect-ratio" -> width / height;
      case "resolution", "-webkit-device-pixel-ratio", "-webkit-transform-3d" -> 1;
      case "color" -> 8;
      case "monochrome", "color-index", "grid" -> 0;
      default -> Double.NaN;
    };
  }

  private static double amount(List<Term> terms) {
    if (terms.size() == 3 && terms.get(1).is('/')) {
      return Calc.number(terms.get(0)) / Calc.number(terms.get(2));
    } else if (terms.size() != 1) {
      return Double.NaN;
    }
    Term term = terms.get(0);
    return switch (term.name()) {
      case "", "dppx", "x" -> term.number();
      case "dpi" -> term.number() / 96;
      case "dpcm" -> term.number() * 2.54 / 96;
      default -> Calc.length(term);
    };
  }

  private static Truth compare(double left, String operator, double right) {
    if (Double.isNaN(left + right)) {
      return Truth.UNKNOWN;
    }
    return Truth.of(operator.contains(left < right ? "<" : left > right ? ">" : "="));
  }
}
