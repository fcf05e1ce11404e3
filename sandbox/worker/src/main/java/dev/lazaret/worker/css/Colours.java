package dev.lazaret.worker.css;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Term.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads every colour syntax of CSS Color 4 and 5.
 *
 * @param current what {@code currentcolor} stands for
 * @param dark whether the element's colour scheme is dark
 */
record Colours(Colour current, boolean dark) {
  static final Colours PLAIN = new Colours(Colour.BLACK, false);
  private static final Colour DARK_CANVAS = Colour.ofRgb(0x121212);
  private static final Pattern HEX = Pattern.compile("[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8}");

  /** The colour, or null if a browser would refuse the term. */
  @Nullable Colour parse(Term term) {
    return switch (term.type()) {
      case HASH -> hex(term.name());
      case IDENT -> named(term.name());
      case FUNCTION -> function(term);
      default -> null;
    };
  }

  static double unit(double value) {
    return Math.max(0, Math.min(1, value));
  }

  private @Nullable Colour named(String name) {
    return switch (name) {
      case "currentcolor" -> current;
      case "transparent" -> Colour.TRANSPARENT;
      case "canvas", "field", "window" -> dark ? DARK_CANVAS : Colour.WHITE;
      case "canvastext", "fieldtext", "windowtext" -> dark ? Colour.WHITE : Colour.BLACK;
      default -> NamedColours.get(name);
    };
  }

  private static @Nullable Colour hex(String digits) {
    if (!HEX.matcher(digits).matches()) {
      return null;
    }
    String full = digits.length() < 6 ? digits.replaceAll(".", "$0$0") : digits;
    Colour colour = Colour.ofRgb(Integer.parseInt(full.substring(0, 6), 16));
    return full.length() == 6
        ? colour
        : colour.withAlpha(Integer.parseInt(full.substring(6), 16) / 255.0);
  }

  private @Nullable Colour function(Term function) {
    List<Term> terms = Term.solid(function.parts());
    if (function.calls("light-dark")) {
      boolean pair = terms.size() == 3 && terms.get(1).is(',');
      return pair && parse(terms.get(dark ? 0 : 2)) != null ? parse(terms.get(dark ? 2 : 0)) : null;
    } else if (function.calls("color-mix")) {
      return mix(Term.split(terms, ','));
    } else if (function.calls("contrast-color") && terms.size() == 1) {
      Colour ground = parse(terms.get(0));
      return ground == null ? null : ground.luminance() > 0.18 ? Colour.BLACK : Colour.WHITE;
    }
    Colour origin = null;
    if (terms.size() > 2 && terms.get(0).is("from")) {
      origin = parse(terms.get(1));
      terms = origin == null ? List.of() : terms.subList(2, terms.size());
    }
    boolean byName = function.calls("color") && !terms.isEmpty();
    ColourSpace space = ColourSpace.named(byName ? terms.get(0).keyword() : function.name());
    if (space == null || byName != space.compareTo(ColourSpace.SRGB) >= 0) {
      return null;
    }
    List<Term> channels = channels(byName ? terms.subList(1, terms.size()) : terms, space);
    return channels.isEmpty() ? null : build(space, channels, origin);
  }

  /** Three channels and perhaps an alpha, or none if their separators or kinds are wrong. */
  private static List<Term> channels(List<Term> terms, ColourSpace space) {
    List<List<Term>> groups = Term.split(terms, ',');
    if (groups.size() == 1) {
      boolean alpha = terms.size() == 5 && terms.get(3).is('/');
      return terms.size() == 3 || alpha
          ? terms.stream().filter(term -> !term.is('/')).toList()
          : List.of();
    }
    if (groups.size() < 3
        || groups.size() > 4
        || groups.stream().anyMatch(group -> group.size() != 1 || group.get(0).is("none"))) {
      return List.of();
    }
    List<Term> channels = groups.stream().map(group -> group.get(0)).toList();
    long percentages = channels.stream().limit(3).filter(term -> term.name().equals("%")).count();
    boolean literal = channels.stream().limit(3).allMatch(term -> term.type() == Type.NUMBER);
    boolean valid =
        space == ColourSpace.RGB
            ? !literal || percentages % 3 == 0
            : space == ColourSpace.HSL && (!literal || percentages == 2);
    return valid ? channels : List.of();
  }

  private static @Nullable Colour build(
      ColourSpace space, List<Term> channels, @Nullable Colour origin) {
    Map<String, Double> names = new HashMap<>(Map.of("none", 0.0));
    double[] values = {0, 0, 0, origin == null ? 1 : origin.alpha()};
    if (origin != null) {
      double[] parts = coordinates(space, origin);
      for (int i = 0; i < 3; i++) {
        names.put(space.channel(i), parts[i]);
      }
      names.put("alpha", origin.alpha());
    }
    for (int i = 0; i < channels.size(); i++) {
      Term channel = channels.get(i);
      boolean hue = i < 3 && space.channel(i).equals("h");
      values[i] = Calc.number(channel, i == 3 ? 1 : hue ? Double.NaN : space.whole(i), names);
      if (hue && Double.isNaN(values[i]) && !channel.name().equals("%")) {
        values[i] = Calc.degrees(channel);
      }
      if (Double.isNaN(values[i])) {
        return null;
      }
    }
    return colour(space, new double[] {values[0], values[1], values[2]}, values[3]);
  }

  private @Nullable Colour mix(List<List<Term>> groups) {
    List<Term> method = groups.get(0);
    boolean stated = groups.size() == 3 && method.size() > 1 && method.get(0).is("in");
    ColourSpace space = stated ? ColourSpace.named(method.get(1).keyword()) : ColourSpace.OKLAB;
    if (space == null || groups.size() != (stated ? 3 : 2)) {
      return null;
    }
    Share first = share(groups.get(groups.size() - 2));
    Share second = share(groups.get(groups.size() - 1));
    if (first == null || second == null) {
      return null;
    }
    double one = first.weightBeside(second);
    double other = second.weightBeside(first);
    double alpha = one * first.colour.alpha() + other * second.colour.alpha();
    if (alpha == 0) {
      return Colour.TRANSPARENT;
    }
    double[] mixed = coordinates(space, first.colour);
    double[] target = coordinates(space, second.colour);
    for (int i = 0; i < 3; i++) {
      mixed[i] += (target[i] - mixed[i]) * other * second.colour.alpha() / alpha;
    }
    return colour(space, mixed, alpha / Math.max(1, one + other));
  }

  private record Share(Colour colour, double weight) {
    double weightBeside(Share other) {
      return !Double.isNaN(weight) ? weight : Double.isNaN(other.weight) ? 0.5 : 1 - other.weight;
    }
  }

  private @Nullable Share share(List<Term> terms) {
    Colour colour = null;
    double weight = Double.NaN;
    for (Term term : terms) {
      Colour parsed = parse(term);
      colour = parsed == null ? colour : parsed;
      weight = parsed == null ? Calc.number(term) : weight;
    }
    boolean valid = terms.size() == 1 || (terms.size() == 2 && weight >= 0 && weight <= 1);
    return colour == null || !valid ? null : new Share(colour, weight);
  }

  private static double[] coordinates(ColourSpace space, Colour colour) {
    return space.fromSrgb(new double[] {colour.red(), colour.green(), colour.blue()});
  }

  private static Colour colour(ColourSpace space, double[] coordinates, double alpha) {
    double[] rgb = space.toSrgb(coordinates);
    return new Colour(unit(rgb[0]), unit(rgb[1]), unit(rgb[2]), unit(alpha));
  }
}
