package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Term.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates numbers, units and the maths functions. A value of the wrong kind gives NaN. */
public final class Calc {
  /** The screen that pages are judged on: a small desktop window, in CSS pixels. */
  public static final double SCREEN_WIDTH = 1280;

  public static final double SCREEN_HEIGHT = 800;
  public static final double DEFAULT_FONT = 16;
  public static final double POINTS_PER_PIXEL = 0.75;

  /** Browsers clamp lengths to about this. */
  private static final double LARGEST = 33_554_432;

  // Kinds add under multiplication, like exponents.
  private static final int NUMBER = 0;
  private static final int LENGTH = 1;
  private static final int ANGLE = 100;
  private static final int TIME = 10_000;

  private record Amount(double value, int kind) {}

  private final double font;
  private final double rootFont;
  private final Amount whole;
  private final Map<String, Double> names;

  private Calc(double font, double rootFont, Amount whole, Map<String, Double> names) {
    this.font = font;
    this.rootFont = rootFont;
    this.whole = whole;
    this.names = names;
  }

  /** In pixels; {@code whole} is what 100% stands for. */
  static double length(Term term, double font, double rootFont, double whole) {
    if (isZero(term)) {
      return 0;
    }
    return new Calc(font, rootFont, new Amount(whole, LENGTH), Map.of()).as(LENGTH, term);
  }

  static double length(Term term) {
    return length(term, DEFAULT_FONT, DEFAULT_FONT, 100);
  }

  /** A number, or a percentage of 1. */
  public static double number(Term term) {
    return number(term, 1, Map.of());
  }

  static double number(Term term, double whole, Map<String, Double> names) {
    return new Calc(DEFAULT_FONT, DEFAULT_FONT, new Amount(whole, NUMBER), names).as(NUMBER, term);
  }

  public static double degrees(Term term) {
    return isZero(term) ? 0 : plain(360, ANGLE).as(ANGLE, term);
  }

  static double seconds(Term term) {
    return plain(Double.NaN, TIME).as(TIME, term);
  }

  static double finite(double value) {
    return Math.max(-LARGEST, Math.min(LARGEST, value));
  }

  private static Calc plain(double whole, int kind) {
    return new Calc(DEFAULT_FONT, DEFAULT_FONT, new Amount(whole, kind), Map.of());
  }

  private static boolean isZero(Term term) {
    return term.type() == Type.NUMBER && term.number() == 0 && term.name().isEmpty();
  }

  private double as(int kind, Term term) {
    boolean bare = term.type() == Type.IDENT && !names.containsKey(term.name());
    Amount amount = bare || term.type() == Type.PARENS ? null : value(term);
    return amount == null || amount.kind != kind ? Double.NaN : finite(amount.value);
  }

  private @Nullable Amount value(Term term) {
    return switch (term.type()) {
      case NUMBER -> measure(term.number(), term.name());
      case PARENS -> sum(term.parts());
      case FUNCTION -> function(term);
      case IDENT -> constant(term.name());
      default -> null;
    };
  }

  private @Nullable Amount constant(String name) {
    Double value =
        switch (name) {
          case "pi" -> Double.valueOf(Math.PI);
          case "e" -> Double.valueOf(Math.E);
          case "infinity" -> Double.valueOf(Float.MAX_VALUE);
          case "-infinity" -> Double.valueOf(-Float.MAX_VALUE);
          case "nan" -> Double.valueOf(0);
          default -> names.get(name);
        };
    return value == null ? null : new Amount(value, NUMBER);
  }

  private @Nullable Amount measure(double number, String unit) {
    return switch (unit) {
      case "" -> new Amount(number, NUMBER);
      case "%" -> new Amount(number * whole.value / 100, whole.kind);
      case "deg" -> new Amount(number, ANGLE);
      case "grad" -> new Amount(number * 0.9, ANGLE);
      case "rad" -> new Amount(Math.toDegrees(number), ANGLE);
      case "turn" -> new Amount(number * 360, ANGLE);
      case "s" -> new Amount(number, TIME);
      case "ms" -> new Amount(number / 1000, TIME);
      default -> Double.isNaN(pixels(unit)) ? null : new Amount(number * pixels(unit), LENGTH);
    };
  }

  private double pixels(String unit) {
    return switch (unit) {
      case "px" -> 1;
      case "pt" -> 96.0 / 72;
      case "pc" -> 16;
      case "in" -> 96;
      case "cm" -> 96 / 2.54;
      case "mm" -> 96 / 25.4;
      case "q" -> 96 / 101.6;
      case "em", "ic" -> font;
      case "ex", "ch" -> font / 2;
      case "cap" -> font * 0.7;
      case "lh" -> font * 1.15;
      case "rem", "ric" -> rootFont;
      case "rex", "rch" -> rootFont / 2;
      case "rcap" -> rootFont * 0.7;
      case "rlh" -> rootFont * 1.15;
      default ->
          switch (unit.replaceFirst("^(?:[sld]v|cq)", "v")) {
            case "vw", "vi", "vmax" -> SCREEN_WIDTH / 100;
            case "vh", "vb", "vmin" -> SCREEN_HEIGHT / 100;
            default -> Double.NaN;
          };
    };
  }

  private @Nullable Amount sum(List<Term> terms) {
    Amount total = null;
    int start = 0;
    int sign = 1;
    for (int i = 0; i <= terms.size(); i++) {
      if (i == terms.size() || isSpacedSign(terms, i)) {
        Amount next = product(Term.solid(terms.subList(start, i)));
        if (next == null || (total != null && total.kind != next.kind)) {
          return null;
        }
        total = new Amount((total == null ? 0 : total.value) + sign * next.value, next.kind);
        sign = i < terms.size() && terms.get(i).is('-') ? -1 : 1;
        start = i + 1;
      }
    }
    return total;
  }

  private static boolean isSpacedSign(List<Term> terms, int at) {
    return (terms.get(at).is('+') || terms.get(at).is('-'))
        && at > 0
        && at + 1 < terms.size()
        && terms.get(at - 1).type() == Type.SPACE
        && terms.get(at + 1).type() == Type.SPACE;
  }

  private @Nullable Amount product(List<Term> terms) {
    Amount result = terms.size() % 2 == 0 ? null : value(terms.get(0));
    for (int i = 1; result != null && i < terms.size(); i += 2) {
      Amount next = value(terms.get(i + 1));
      if (next != null && terms.get(i).is('*')) {
        result = new Amount(result.value * next.value, result.kind + next.kind);
      } else if (next != null && terms.get(i).is('/')) {
        double quotient = result.value == 0 ? 0 : finite(result.value / next.value);
        result = new Amount(quotient, result.kind - next.kind);
      } else {
        return null;
      }
    }
    return result;
  }

  private @Nullable Amount function(Term function) {
    List<Amount> arguments = new ArrayList<>();
    String strategy = "";
    for (List<Term> argument : Term.split(function.parts(), ',')) {
      Amount amount = sum(argument);
      if (amount == null && function.calls("round") && arguments.isEmpty()) {
        strategy = Term.lower(Term.source(argument, ""));
      } else if (amount == null || (!arguments.isEmpty() && amount.kind != arguments.get(0).kind)) {
        return null;
      } else {
        arguments.add(amount);
      }
    }
    if (arguments.isEmpty()) {
      return null;
    }
    double[] all = arguments.stream().mapToDouble(Amount::value).toArray();
    return apply(function.name(), all, arguments.get(0).kind, strategy);
  }

  private static @Nullable Amount apply(String name, double[] all, int kind, String strategy) {
    double first = all[0];
    double second = all.length > 1 ? all[1] : 1;
    double radians = kind == ANGLE ? Math.toRadians(first) : first;
    return switch (name) {
      case "calc", "-webkit-calc" -> all.length == 1 ? new Amount(first, kind) : null;
      case "min" -> new Amount(java.util.Arrays.stream(all).min().orElseThrow(), kind);
      case "max" -> new Amount(java.util.Arrays.stream(all).max().orElseThrow(), kind);
      case "clamp" ->
          all.length == 3 ? new Amount(Math.max(first, Math.min(second, all[2])), kind) : null;
      case "abs" -> new Amount(Math.abs(first), kind);
      case "sign" -> defined(Math.signum(first), NUMBER);
      case "round" -> defined(round(first / second, strategy) * second, kind);
      case "mod" -> defined(first - second * Math.floor(first / second), kind);
      case "rem" -> defined(first % second, kind);
      case "hypot" -> new Amount(java.util.Arrays.stream(all).reduce(0, Math::hypot), kind);
      case "pow" -> defined(Math.pow(first, second), NUMBER);
      case "sqrt" -> defined(Math.sqrt(first), NUMBER);
      case "exp" -> defined(Math.exp(first), NUMBER);
      case "log" -> defined(Math.log(first) / (all.length > 1 ? Math.log(second) : 1), NUMBER);
      case "sin" -> defined(Math.sin(radians), NUMBER);
      case "cos" -> defined(Math.cos(radians), NUMBER);
      case "tan" -> defined(Math.tan(radians), NUMBER);
      case "asin" -> defined(Math.toDegrees(Math.asin(first)), ANGLE);
      case "acos" -> defined(Math.toDegrees(Math.acos(first)), ANGLE);
      case "atan", "atan2" -> defined(Math.toDegrees(Math.atan2(first, second)), ANGLE);
      default -> null;
    };
  }

  /** CSS takes a result that is not a number as zero. */
  private static Amount defined(double value, int kind) {
    return new Amount(Double.isNaN(value) ? 0 : finite(value), kind);
  }

  private static double round(double value, String strategy) {
    return switch (strategy) {
      case "up" -> Math.ceil(value);
      case "down" -> Math.floor(value);
      case "to-zero" -> (double) (long) value;
      default -> Math.floor(value + 0.5);
    };
  }
}
