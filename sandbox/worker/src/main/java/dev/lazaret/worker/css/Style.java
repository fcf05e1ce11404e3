package dev.lazaret.worker.css;

import dev.lazaret.worker.Colour;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The computed style of an element. Lengths come out in screen pixels, with zoom applied. */
public final class Style {
  /** A longhand's value and the declaration that gave it. */
  record Value(List<Term> terms, Declaration source) {}

  /** Browsers scale a font so that its x-height, near half its size, is the stated share. */
  private static final double X_HEIGHT = 0.47;

  final @Nullable Style parent;
  final Variables variables;
  private final @Nullable Value[] values;
  private final double font;
  private final double rootFont;
  private final double zoom;
  private final Colours colours;

  /** Takes the cascaded values, which may be missing or be keywords such as "inherit". */
  Style(@Nullable Style parent, @Nullable Value[] cascaded, Variables variables) {
    this.parent = parent;
    this.variables = variables;
    values = cascaded;
    boolean ownSize = false;
    boolean ownColour = false;
    for (Property property : Property.ALL) {
      Value value = values[property.ordinal()];
      String keyword = value == null ? "unset" : value.terms.get(0).keyword();
      if (keyword.equals("inherit") || keyword.equals("unset") || keyword.equals("initial")) {
        boolean inherits =
            keyword.equals("unset") ? property.inherited() : keyword.equals("inherit");
        values[property.ordinal()] =
            inherits && parent != null ? parent.values[property.ordinal()] : null;
        if (inherits) {
          continue;
        }
      }
      ownSize |= property == Property.FONT_SIZE;
      ownColour |= property == Property.COLOR;
    }
    double inheritedFont = parent == null ? Calc.DEFAULT_FONT : parent.font;
    double inheritedRoot = parent == null ? Calc.DEFAULT_FONT : parent.rootFont;
    font =
        ownSize ? fontSize(first(Property.FONT_SIZE), inheritedFont, inheritedRoot) : inheritedFont;
    rootFont = parent == null ? font : inheritedRoot;
    double ownZoom = Calc.number(first(Property.ZOOM));
    zoom = Calc.finite((parent == null ? 1 : parent.zoom) * (ownZoom > 0 ? ownZoom : 1));
    boolean dark = has(Property.COLOR_SCHEME, "dark") && !has(Property.COLOR_SCHEME, "light");
    var inherited = new Colours(parent == null ? Colour.BLACK : parent.colours.current(), dark);
    Colour own = ownColour || parent == null ? inherited.parse(first(Property.COLOR)) : null;
    colours = own == null ? inherited : new Colours(own, dark);
    List.of(
            Property.LINE_HEIGHT,
            Property.LETTER_SPACING,
            Property.WORD_SPACING,
            Property.TEXT_INDENT)
        .forEach(this::fixForHeirs);
  }

  /** The style of a box that has no element of its own. */
  public Style anonymousChild() {
    return new Style(this, new Value[values.length], variables);
  }

  public List<Term> get(Property property) {
    Value value = values[property.ordinal()];
    return value == null ? property.initial : value.terms;
  }

  public Term first(Property property) {
    return get(property).get(0);
  }

  public String keyword(Property property) {
    return first(property).keyword();
  }

  public boolean is(Property property, String keyword) {
    return first(property).is(keyword);
  }

  public boolean has(Property property, String keyword) {
    for (Term term : get(property)) {
      if (term.is(keyword)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the value differs from the initial one. */
  public boolean sets(Property property) {
    Value value = values[property.ordinal()];
    return value != null && !value.terms.get(0).is(property.initial.get(0).name());
  }

  /** NaN for a keyword such as "auto", and for a percentage of a {@code whole} that is NaN. */
  public double length(Property property, double whole) {
    return length(first(property), whole);
  }

  public double length(Term term, double whole) {
    if (term.type() == Term.Type.NUMBER
        && (term.name().equals("px") || (term.number() == 0 && term.name().isEmpty()))) {
      return term.number() * zoom;
    }
    return term.type() == Term.Type.IDENT
        ? Double.NaN
        : Calc.length(term, font, rootFont, whole / zoom) * zoom;
  }

  public double number(Property property) {
    return Calc.number(first(property));
  }

  /** An opacity, from 0 to 1. */
  public double fraction(Property property) {
    return Colours.unit(number(property));
  }

  public Colour colour(Property property) {
    return property == Property.COLOR
        ? colours.current()
        : Objects.requireNonNullElse(colour(first(property)), Colour.TRANSPARENT);
  }

  public @Nullable Colour colour(Term term) {
    return colours.parse(term);
  }

  /** The colour of a page that sets no background. */
  public Colour canvas() {
    return Objects.requireNonNull(colour(Term.ident("canvas")));
  }

  public double zoom() {
    return zoom;
  }

  public double fontSize() {
    List<Term> adjust = get(Property.FONT_SIZE_ADJUST);
    double share =
        sets(Property.FONT_SIZE_ADJUST) ? Calc.number(adjust.get(adjust.size() - 1)) : Double.NaN;
    return font * zoom * (Double.isNaN(share) ? 1 : share / X_HEIGHT);
  }

  /** The selector and declaration behind the first of these properties that is set. */
  public String cause(Property... properties) {
    for (Property property : properties) {
      Value value = values[property.ordinal()];
      if (value != null && sets(property)) {
        return value.source.toString();
      }
    }
    return "";
  }

  /** Heirs get a length as it comes out here, not in their own font's units. */
  private void fixForHeirs(Property property) {
    Value value = values[property.ordinal()];
    if (value != null && !value.terms.get(0).name().equals("px")) {
      double whole = property == Property.TEXT_INDENT ? Double.NaN : font;
      double pixels = Calc.length(value.terms.get(0), font, rootFont, whole);
      if (!Double.isNaN(pixels)) {
        values[property.ordinal()] = new Value(List.of(Term.number(pixels, "px")), value.source);
      }
    }
  }

  private static double fontSize(Term term, double inherited, double root) {
    return switch (term.keyword()) {
      case "xx-small" -> 9;
      case "x-small" -> 10;
      case "small" -> 13;
      case "medium" -> Calc.DEFAULT_FONT;
      case "large" -> 18;
      case "x-large" -> 24;
      case "xx-large" -> 32;
      case "xxx-large" -> 48;
      case "smaller" -> inherited / 1.2;
      case "larger" -> inherited * 1.2;
      case "math" -> inherited;
      default -> Math.max(0, Calc.length(term, inherited, root, inherited));
    };
  }
}
