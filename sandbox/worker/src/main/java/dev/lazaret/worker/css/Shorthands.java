package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Term.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns a declaration into longhands, whatever its name: shorthand, logical or prefixed. */
final class Shorthands {
  static final Predicate<Term> GLOBAL = Grammar.words("inherit initial unset revert revert-layer");

  /** How a value is shared out; a result of the wrong length means that it is invalid. */
  @FunctionalInterface
  private interface Splitter {
    List<List<Term>> split(List<Term> value, List<Property> longhands);
  }

  private record Shorthand(List<Property> longhands, Splitter splitter) {}

  private static final List<String> SIDES = List.of("top", "right", "bottom", "left");
  private static final Map<String, Shorthand> TABLE = new HashMap<>();
  private static final Set<String> PREFIXED_ONLY =
      Set.of(
          "text-fill-color",
          "text-stroke",
          "text-stroke-color",
          "text-stroke-width",
          "text-security");
  private static final String PREFIXABLE =
      "(text-(fill|stroke|security)|line-clamp|opacity|filter|mask|transform|animation|flex|order"
          + "|clip-path|background-(clip|size)|box-s|backface|perspective|column|align|justify).*";
  private static final Predicate<Term> LAYER_EXTRA =
      Grammar.PLACE.or(Grammar.words("scroll fixed local add subtract intersect exclude"));
  private static final Predicate<Term> FONT_PREFIX =
      Grammar.words(
              "normal italic oblique small-caps bold bolder lighter condensed expanded"
                  + " semi-condensed semi-expanded extra-condensed extra-expanded ultra-condensed"
                  + " ultra-expanded")
          .or(term -> term.type() == Type.NUMBER && term.name().isEmpty() && term.number() >= 1);

  static {
    for (Property property : Property.ALL) {
      define(property.toString(), Shorthands::same, property.toString());
    }
    for (String pattern :
        List.of(
            "margin-*", "padding-*", "border-*-width", "border-*-style", "border-*-color", "*")) {
      defineSides(pattern);
    }
    for (String side : SIDES) {
      define("border-" + side, Shorthands::anyOrder, line("border-" + side));
    }
    define(
        "border",
        Shorthands::anyOrder,
        String.join(" ", SIDES.stream().map(side -> line("border-" + side)).toList()));
    define("outline", Shorthands::anyOrder, line("outline"));
    for (String bound : List.of("", "min-", "max-")) {
      define(bound + "inline-size", Shorthands::same, bound + "width");
      define(bound + "block-size", Shorthands::same, bound + "height");
    }
    define("overflow", Shorthands::sides, "overflow-x overflow-y");
    define("overflow-inline", Shorthands::same, "overflow-x");
    define("overflow-block", Shorthands::same, "overflow-y");
    define("gap", Shorthands::sides, "row-gap column-gap");
    define("grid-gap", Shorthands::sides, "row-gap column-gap");
    define("text-stroke", Shorthands::anyOrder, "text-stroke-width text-stroke-color");
    define("flex-flow", Shorthands::anyOrder, "flex-direction flex-wrap");
    define("flex", Shorthands::flex, "flex-grow flex-shrink flex-basis");
    define("font", Shorthands::font, "font-size line-height font-family");
    define("container", Shorthands::slashed, "container-name container-type");
    define("grid-column", Shorthands::slashed, "grid-column-start grid-column-end");
    define("grid-row", Shorthands::slashed, "grid-row-start");
    define("grid-template", Shorthands::slashed, "grid-template-rows grid-template-columns");
    define("grid-area", Shorthands::gridArea, "grid-row-start grid-column-start grid-column-end");
    define("word-wrap", Shorthands::same, "overflow-wrap");
    define("text-wrap", Shorthands::wrapping, "white-space");
    define("text-wrap-mode", Shorthands::wrapping, "white-space");
    for (String what : List.of("items", "self", "content")) {
      define("place-" + what, Shorthands::sides, "align-" + what + " justify-" + what);
    }
    define("columns", Shorthands::anyOrder, "column-count column-width");
    define("border-spacing", Shorthands::sides, "column-gap row-gap");
    define(
        "text-decoration",
        Shorthands::anyOrder,
        "text-decoration-line text-decoration-thickness text-decoration-color text-decoration-style");
    define("offset", Shorthands::same, "offset-path");
    define("mask", Shorthands::layers, "mask-image mask-repeat mask-size mask-position mask-mode");
    define(
        "background",
        Shorthands::layers,
        "background-image background-repeat background-size background-position"
            + " background-clip background-color");
    define(
        "animation",
        Shorthands::animation,
        "animation-duration animation-delay animation-iteration-count animation-direction"
            + " animation-fill-mode animation-play-state animation-name");
    TABLE.put("all", new Shorthand(Property.ALL, (value, longhands) -> List.of()));
  }

  private Shorthands() {}

  /** Whether a declaration of this name can bear on visibility. */
  static boolean knows(String name) {
    return find(name) != null;
  }

  /** The longhands and their values; none if a browser would ignore the declaration. */
  static Map<Property, List<Term>> expand(String name, List<Term> value) {
    Shorthand shorthand = find(name);
    if (shorthand == null || value.isEmpty()) {
      return Map.of();
    }
    List<Property> longhands = shorthand.longhands;
    boolean global = value.size() == 1 && GLOBAL.test(value.get(0));
    List<List<Term>> parts =
        global ? same(value, longhands) : shorthand.splitter.split(value, longhands);
    Map<Property, List<Term>> result = new EnumMap<>(Property.class);
    for (int i = 0; i < parts.size(); i++) {
      Property property = longhands.get(i);
      List<Term> part = parts.get(i).isEmpty() ? property.initial : parts.get(i);
      if (!global && !property.grammar.test(part)) {
        return Map.of();
      }
      result.put(property, part);
    }
    return result;
  }

  private static @Nullable Shorthand find(String name) {
    if (name.startsWith("-webkit-")) {
      String plain = name.substring("-webkit-".length());
      return plain.matches(PREFIXABLE) ? TABLE.get(plain) : null;
    }
    return PREFIXED_ONLY.contains(name) ? null : TABLE.get(name);
  }

  private static void define(String name, Splitter splitter, String longhands) {
    List<Property> properties =
        Arrays.stream(longhands.split(" "))
            .map(longhand -> Objects.requireNonNull(Property.named(longhand)))
            .toList();
    TABLE.put(name, new Shorthand(properties, splitter));
  }

  private static String line(String prefix) {
    return prefix + "-width " + prefix + "-style " + prefix + "-color";
  }

  private static void defineSides(String pattern) {
    List<String> each = SIDES.stream().map(side -> pattern.replace("*", side)).toList();
    String logical = pattern.equals("*") ? "inset-*" : pattern;
    define(logical.replace("-*", ""), Shorthands::sides, String.join(" ", each));
    Map.of("block", List.of(each.get(0), each.get(2)), "inline", List.of(each.get(3), each.get(1)))
        .forEach(
            (axis, ends) -> {
              define(logical.replace("*", axis), Shorthands::sides, String.join(" ", ends));
              define(logical.replace("*", axis + "-start"), Shorthands::same, ends.get(0));
              define(logical.replace("*", axis + "-end"), Shorthands::same, ends.get(1));
            });
  }

  private static List<List<Term>> same(List<Term> value, List<Property> longhands) {
    return longhands.stream().map(longhand -> value).toList();
  }

  /** Only "nowrap" changes what fits in a box. */
  private static List<List<Term>> wrapping(List<Term> value, List<Property> longhands) {
    return value.get(0).is("nowrap") ? List.of(value) : List.of();
  }

  private static List<List<Term>> sides(List<Term> value, List<Property> longhands) {
    List<List<Term>> parts = new ArrayList<>();
    for (int i = 0; i < longhands.size() && value.size() <= longhands.size(); i++) {
      parts.add(i < value.size() ? List.of(value.get(i)) : parts.get(Math.max(0, i - 2)));
    }
    return parts;
  }

  private static List<List<Term>> anyOrder(List<Term> value, List<Property> longhands) {
    List<List<Term>> parts =
        longhands.stream()
            .map(longhand -> value.stream().filter(term -> fits(longhand, term)).toList())
            .toList();
    boolean allUsed =
        value.stream().allMatch(term -> parts.stream().anyMatch(p -> p.contains(term)));
    return allUsed ? parts : List.of();
  }

  private static boolean fits(Property property, Term term) {
    return property.grammar.test(List.of(term));
  }

  private static List<List<Term>> slashed(List<Term> value, List<Property> longhands) {
    List<List<Term>> parts = new ArrayList<>(Term.split(value, '/'));
    parts.add(List.of());
    return parts.subList(0, longhands.size());
  }

  private static List<List<Term>> gridArea(List<Term> value, List<Property> longhands) {
    List<List<Term>> lines = Term.split(value, '/');
    boolean named = value.size() == 1 && value.get(0).type() == Type.IDENT;
    return List.of(
        lines.get(0),
        lines.size() > 1 ? lines.get(1) : named ? value : List.of(),
        lines.size() > 3 ? lines.get(3) : longhands.get(2).initial);
  }

  private static List<List<Term>> flex(List<Term> value, List<Property> longhands) {
    List<Term> one = List.of(Term.number(1, ""));
    if (value.get(0).is("none")) {
      return List.of(List.of(), List.of(Term.number(0, "")), longhands.get(2).initial);
    }
    List<Term> factors = value.stream().filter(Grammar.NUMBER).limit(2).toList();
    List<Term> basis = value.stream().filter(Grammar.NUMBER.negate()).toList();
    return List.of(
        factors.isEmpty() ? one : factors.subList(0, 1),
        factors.size() < 2 ? one : factors.subList(1, 2),
        basis.isEmpty() ? List.of(Term.number(0, "%")) : basis);
  }

  private static List<List<Term>> font(List<Term> value, List<Property> longhands) {
    if (Grammar.oneOf("caption icon menu message-box small-caption status-bar").test(value)) {
      return longhands.stream().map(longhand -> longhand.initial).toList();
    }
    int size = (int) value.stream().takeWhile(FONT_PREFIX).count();
    boolean spaced = size + 1 < value.size() && value.get(size + 1).is('/');
    int family = size + (spaced ? 3 : 1);
    if (family >= value.size()) {
      return List.of();
    }
    return List.of(
        value.subList(size, size + 1),
        spaced ? value.subList(size + 2, family) : List.of(),
        value.subList(family, value.size()));
  }

  /**
   * Backgrounds and masks: image, repeat, size and position, then for a background its clip and
   * colour.
   */
  private static List<List<Term>> layers(List<Term> value, List<Property> longhands) {
    List<List<Term>> parts = new ArrayList<>();
    longhands.forEach(longhand -> parts.add(new ArrayList<>()));
    for (List<Term> layer : Term.split(value, ',')) {
      List<List<Term>> found = new ArrayList<>();
      longhands.forEach(longhand -> found.add(new ArrayList<>()));
      boolean afterSlash = false;
      for (Term term : layer) {
        afterSlash |= term.is('/');
        int slot = firstFit(longhands, term, afterSlash ? -1 : 2);
        if (slot == 4) {
          found.get(slot).clear();
        }
        if (slot >= 0) {
          found.get(slot).add(term);
        } else if (!term.is('/') && !LAYER_EXTRA.or(Grammar.BOX).test(term)) {
          return List.of();
        }
      }
      for (int i = 0; i < longhands.size(); i++) {
        if (longhands.get(i) == Property.BACKGROUND_COLOR) {
          parts.get(i).addAll(found.get(i));
        } else {
          append(parts.get(i), found.get(i), longhands.get(i));
        }
      }
    }
    return parts;
  }

  private static int firstFit(List<Property> longhands, Term term, int skipped) {
    for (int i = 0; i < longhands.size(); i++) {
      if (i != skipped && fits(longhands.get(i), term)) {
        return i;
      }
    }
    return -1;
  }

  private static void append(List<Term> list, List<Term> item, Property property) {
    if (!list.isEmpty()) {
      list.add(Term.of(Type.DELIM, ","));
    }
    list.addAll(item.isEmpty() ? property.initial : item);
  }

  private static List<List<Term>> animation(List<Term> value, List<Property> longhands) {
    Predicate<Term> easing =
        Grammar.words("linear ease ease-in ease-out ease-in-out step-start step-end")
            .or(Grammar.functions("steps cubic-bezier linear"));
    List<List<Term>> parts = new ArrayList<>();
    longhands.forEach(longhand -> parts.add(new ArrayList<>()));
    for (List<Term> animation : Term.split(value, ',')) {
      List<Term> rest = new ArrayList<>(animation);
      rest.stream().filter(easing).findFirst().ifPresent(rest::remove);
      for (int i = 0; i < longhands.size(); i++) {
        Property longhand = longhands.get(i);
        List<Term> found = rest.stream().filter(term -> fits(longhand, term)).limit(1).toList();
        found.forEach(rest::remove);
        append(parts.get(i), found, longhand);
      }
      if (!rest.isEmpty()) {
        return List.of();
      }
    }
    return parts;
  }
}
