package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Term.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A name and its value, with the selector or attribute that it came from. */
final class Declaration {
  /** Browsers resolve these and we do not. */
  private static final Predicate<Term> UNSUPPORTED =
      Grammar.functions(
              "if attr anchor anchor-size calc-size sibling-index sibling-count progress random")
          .or(term -> term.type() == Type.FUNCTION && term.name().startsWith("--"));

  private static final Predicate<Term> REFERENCE = Grammar.functions("var env");
  private static final String UNITLESS_QUIRK =
      "(margin|padding)(-(top|right|bottom|left))?|border(-\\w+)?-width|(min-|max-)?(width|height)"
          + "|top|right|bottom|left|font-size|text-indent|letter-spacing|word-spacing|clip";
  private static final Set<String> HASHLESS_QUIRK = Set.of("color", "background-color");

  final String name;
  final List<Term> value;
  final boolean important;
  final boolean hasReferences;
  private final String origin;
  private @Nullable Map<Property, List<Term>> longhands;

  private Declaration(String name, List<Term> value, boolean important, String origin) {
    this.name = name;
    this.value = value;
    this.important = important;
    this.origin = origin;
    hasReferences = contains(value, REFERENCE);
  }

  /** The declaration in these terms, or null if there is none that bears on visibility. */
  static @Nullable Declaration parse(List<Term> terms, String origin, boolean quirks) {
    List<Term> solid = Term.solid(terms);
    if (solid.size() < 2 || solid.get(0).type() != Type.IDENT || !solid.get(1).is(':')) {
      return null;
    }
    int end = solid.size();
    boolean important = solid.get(end - 1).is("important") && solid.get(end - 2).is('!');
    Term name = solid.get(0);
    return of(
        name.text().startsWith("--") ? name.text() : name.name(),
        solid.subList(2, important ? end - 2 : end),
        important,
        origin,
        quirks);
  }

  static @Nullable Declaration of(
      String name, List<Term> value, boolean important, String origin, boolean quirks) {
    boolean broken =
        value.stream().anyMatch(term -> term.is('!')) || contains(value, Declaration::isBroken);
    if (broken || !(name.startsWith("--") || Shorthands.knows(name))) {
      return null;
    }
    return new Declaration(name, quirks ? withQuirks(name, value) : value, important, origin);
  }

  boolean isCustom() {
    return name.startsWith("--");
  }

  boolean isBeyondUs(List<Term> resolved) {
    return !name.equals("content") && contains(resolved, UNSUPPORTED);
  }

  /** The longhands of a value without references; expanded once, when first matched. */
  Map<Property, List<Term>> longhands() {
    if (longhands == null) {
      longhands = Shorthands.expand(name, value);
    }
    return longhands;
  }

  static boolean contains(List<Term> terms, Predicate<Term> wanted) {
    for (Term term : terms) {
      if (wanted.test(term) || contains(term.parts(), wanted)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBroken(Term term) {
    boolean nameless =
        term.calls("var")
            && (term.arguments().isEmpty() || !term.arguments().get(0).text().startsWith("--"));
    return nameless || term.type() == Type.BAD || term.is(')') || term.is(']') || term.is('}');
  }

  /** A page without a modern doctype, as much mail is, may leave out "px" and "#". */
  private static List<Term> withQuirks(String name, List<Term> value) {
    if (HASHLESS_QUIRK.contains(name) && value.size() == 1) {
      Term term = value.get(0);
      String digits = term.toString();
      if (term.type() == Type.NUMBER) {
        digits = "0".repeat(Math.max(0, 6 - digits.length())) + digits;
      }
      return digits.matches("(\\p{XDigit}{3}){1,2}") ? List.of(Term.of(Type.HASH, digits)) : value;
    }
    if (!contains(value, Declaration::isBareNumber) || !name.matches(UNITLESS_QUIRK)) {
      return value;
    }
    List<Term> mended = new ArrayList<>();
    for (Term term : value) {
      Term inner = term.calls("rect") ? term.withParts(withQuirks(name, term.parts())) : term;
      mended.add(isBareNumber(term) ? Term.number(term.number(), "px") : inner);
    }
    return mended;
  }

  private static boolean isBareNumber(Term term) {
    return term.type() == Type.NUMBER && term.name().isEmpty() && term.number() != 0;
  }

  @Override
  public String toString() {
    return origin + " { " + name + ": " + Term.source(value, " ") + " }";
  }
}
