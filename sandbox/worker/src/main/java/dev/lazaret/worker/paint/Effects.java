package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** What filters and blend modes do to a colour, by the formulas of the CSS specifications. */
final class Effects {
  private Effects() {}

  static double grey(Colour colour) {
    return 0.2126 * colour.red() + 0.7152 * colour.green() + 0.0722 * colour.blue();
  }

  /** The colour this far from one to the other; what is transparent adds no hue. */
  static Colour mix(Colour from, Colour to, double share) {
    double alpha = from.alpha() + (to.alpha() - from.alpha()) * share;
    double weight = alpha == 0 ? 0 : to.alpha() * share / alpha;
    return each(from, to, (one, other) -> one + (other - one) * weight).withAlpha(alpha);
  }

  static Colour faded(Colour colour, double opacity) {
    return opacity == 1 ? colour : colour.withAlpha(colour.alpha() * opacity);
  }

  /** The radius that a list of filters blurs by. */
  static double blur(Style style, Property property) {
    double squares = 0;
    for (Term filter : style.get(property)) {
      if (filter.calls("blur") && !filter.arguments().isEmpty()) {
        squares += Math.pow(style.length(filter.arguments().get(0), 0), 2);
      }
    }
    return Math.sqrt(squares);
  }

  static Colour filtered(Colour colour, List<Term> filters) {
    Colour result = colour;
    for (Term filter : filters) {
      result = filter.type() == Term.Type.FUNCTION ? filtered(result, filter) : result;
    }
    return result;
  }

  private static Colour filtered(Colour colour, Term filter) {
    double amount = filter.arguments().isEmpty() ? 1 : Calc.number(filter.arguments().get(0));
    double share = Math.min(1, amount);
    double grey = grey(colour);
    return switch (filter.name()) {
      case "opacity" -> faded(colour, share);
      case "brightness" -> each(colour, colour, (part, same) -> part * amount);
      case "contrast" -> each(colour, colour, (part, same) -> (part - 0.5) * amount + 0.5);
      case "invert" -> each(colour, colour, (part, same) -> part + (1 - 2 * part) * share);
      case "grayscale" -> each(colour, colour, (part, same) -> part + (grey - part) * share);
      case "saturate" -> each(colour, colour, (part, same) -> grey + (part - grey) * amount);
      case "sepia" -> {
        double tone = 0.291 * colour.red() + 0.569 * colour.green() + 0.14 * colour.blue();
        yield each(
            colour,
            new Colour(1.351 * tone, 1.203 * tone, 0.937 * tone, 1),
            (part, brown) -> part + (brown - part) * share);
      }
      case "hue-rotate" ->
          filter.arguments().isEmpty()
              ? colour
              : turned(colour, Math.toRadians(Calc.degrees(filter.arguments().get(0))));
      default -> colour;
    };
  }

  private static Colour turned(Colour c, double angle) {
    double grey = grey(c);
    var across =
        new Colour(
            c.blue() - grey,
            0.143 * c.red() + 0.14 * c.green() - 0.283 * c.blue(),
            grey - c.red(),
            1);
    return each(
        c,
        across,
        (part, other) -> grey + (part - grey) * Math.cos(angle) + other * Math.sin(angle));
  }

  /** Paints {@code source} over {@code backdrop} in a blend mode. */
  static Colour blended(String mode, Colour source, Colour backdrop) {
    if (mode.equals("normal")) {
      return source.over(backdrop);
    }
    Colour blend =
        switch (mode) {
          case "luminosity" -> withBrightness(backdrop, source);
          case "color" -> withBrightness(source, backdrop);
          case "hue" -> withBrightness(withSaturation(source, backdrop), backdrop);
          case "saturation" -> withBrightness(withSaturation(backdrop, source), backdrop);
          default -> each(source, backdrop, (top, under) -> channel(mode, top, under));
        };
    return each(source, blend, (plain, mixed) -> plain + (mixed - plain) * backdrop.alpha())
        .over(backdrop);
  }

  private static double channel(String mode, double top, double under) {
    return switch (mode) {
      case "multiply" -> top * under;
      case "screen" -> top + under - top * under;
      case "darken" -> Math.min(top, under);
      case "lighten" -> Math.max(top, under);
      case "difference" -> Math.abs(top - under);
      case "exclusion" -> top + under - 2 * top * under;
      case "overlay" -> channel("hard-light", under, top);
      case "hard-light" -> top <= 0.5 ? 2 * top * under : channel("screen", 2 * top - 1, under);
      case "soft-light" ->
          under + (2 * top - 1) * (top <= 0.5 ? under * (1 - under) : Math.sqrt(under) - under);
      case "color-dodge" -> under == 0 ? 0 : under / (1 - top);
      case "color-burn" -> under == 1 ? 1 : 1 - (1 - under) / top;
      default -> top + under;
    };
  }

  private static DoubleSummaryStatistics range(Colour colour) {
    return DoubleStream.of(colour.red(), colour.green(), colour.blue()).summaryStatistics();
  }

  private static double brightness(Colour colour) {
    return 0.3 * colour.red() + 0.59 * colour.green() + 0.11 * colour.blue();
  }

  private static Colour withBrightness(Colour colour, Colour model) {
    double own = brightness(colour);
    double wanted = brightness(model);
    DoubleSummaryStatistics range = range(colour);
    double room =
        Math.min(
            1,
            Math.min(
                wanted / Math.max(1e-9, own - range.getMin()),
                (1 - wanted) / Math.max(1e-9, range.getMax() - own)));
    return each(colour, colour, (part, same) -> wanted + (part - own) * room);
  }

  private static Colour withSaturation(Colour colour, Colour model) {
    DoubleSummaryStatistics own = range(colour);
    double scale =
        (range(model).getMax() - range(model).getMin())
            / Math.max(1e-9, own.getMax() - own.getMin());
    return each(colour, colour, (part, same) -> (part - own.getMin()) * scale);
  }

  private static Colour each(
      Colour one, Colour other, java.util.function.DoubleBinaryOperator channel) {
    return new Colour(
        unit(channel.applyAsDouble(one.red(), other.red())),
        unit(channel.applyAsDouble(one.green(), other.green())),
        unit(channel.applyAsDouble(one.blue(), other.blue())),
        one.alpha());
  }

  private static double unit(double part) {
    return Math.max(0, Math.min(1, part));
  }
}
