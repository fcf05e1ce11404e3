package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Term.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which values a browser accepts. It ignores the others, so taking one that it refuses would let
 * {@code display: none; display: bogus} hide text.
 */
final class Grammar {
  static final Predicate<Term> LENGTH = term -> !Double.isNaN(Calc.length(term));
  static final Predicate<Term> SIZE = LENGTH.and(Grammar::notNegative);
  static final Predicate<Term> FRACTION = term -> !Double.isNaN(Calc.number(term));
  static final Predicate<Term> NUMBER = FRACTION.and(term -> !term.name().equals("%"));
  static final Predicate<Term> INTEGER = NUMBER.and(term -> term.number() % 1 == 0);
  static final Predicate<Term> FACTOR = FRACTION.and(Grammar::notNegative);
  static final Predicate<Term> ANGLE =
      term -> !Double.isNaN(Calc.degrees(term)) && !term.name().equals("%");
  static final Predicate<Term> TIME = term -> !Double.isNaN(Calc.seconds(term));
  static final Predicate<Term> COLOUR = term -> Colours.PLAIN.parse(term) != null;

  static final Predicate<Term> NONE = words("none");
  static final Predicate<Term> AUTO = words("auto");
  static final Predicate<Term> URL = term -> term.type() == Type.URL || term.calls("url");
  static final Predicate<Term> GRADIENT =
      term ->
          term.type() == Type.FUNCTION
              && term.name().matches("(-webkit-)?(repeating-)?(linear-|radial-|conic-)?gradient")
              && !term.calls("gradient")
              && !term.arguments().isEmpty();
  static final Predicate<Term> IMAGE =
      NONE.or(URL)
          .or(GRADIENT)
          .or(functions("image-set -webkit-image-set -webkit-cross-fade paint"));
  static final Predicate<Term> OFFSET = LENGTH.or(AUTO);
  static final Predicate<Term> EXTENT =
      SIZE.or(
          words(
              "min-content max-content fit-content stretch -webkit-fill-available"
                  + " -webkit-fit-content -webkit-min-content -webkit-max-content"));
  static final Predicate<Term> LINE_WIDTH = SIZE.or(words("thin medium thick"));
  static final Predicate<Term> LINE_STYLE =
      words("none hidden solid dotted dashed double groove ridge inset outset");
  static final Predicate<Term> BOX = words("border-box padding-box content-box");
  static final Predicate<Term> PLACE = LENGTH.or(words("left right top bottom center"));
  static final Predicate<Term> REPEAT = words("repeat repeat-x repeat-y no-repeat space round");
  static final Predicate<Term> FONT_SIZE =
      SIZE.or(
          words(
              "xx-small x-small small medium large x-large xx-large xxx-large smaller larger math"));
  static final Predicate<Term> OVERFLOW = words("visible hidden clip scroll auto overlay");
  static final Predicate<Term> PAINT = COLOUR.or(URL).or(words("none context-fill context-stroke"));
  static final Predicate<Term> NAME =
      term -> term.type() == Type.IDENT || term.type() == Type.STRING;
  static final Predicate<List<Term>> ANY = terms -> !terms.isEmpty();
  static final Predicate<List<Term>> DISPLAY =
      one(words(
              "none contents block inline inline-block flow-root flow list-item flex inline-flex"
                  + " grid inline-grid table inline-table table-row table-cell table-row-group"
                  + " table-header-group table-footer-group table-caption table-column"
                  + " table-column-group ruby ruby-text math -webkit-box -webkit-inline-box"
                  + " -webkit-flex -webkit-inline-flex"))
          .or(Grammar::isDisplayPair);

  private static final Predicate<Term> OUTSIDE = words("block inline");
  private static final Predicate<Term> INSIDE =
      words("flow flow-root table flex grid ruby math list-item");

  private Grammar() {}

  static Predicate<Term> words(String words) {
    Set<String> set = Set.of(words.split(" "));
    return term -> set.contains(term.keyword());
  }

  static Predicate<Term> functions(String names) {
    Set<String> set = Set.of(names.split(" "));
    return term -> term.type() == Type.FUNCTION && set.contains(term.name());
  }

  static Predicate<List<Term>> one(Predicate<Term> kind) {
    return upTo(1, kind);
  }

  static Predicate<List<Term>> oneOf(String words) {
    return one(words(words));
  }

  static Predicate<List<Term>> upTo(int most, Predicate<Term> kind) {
    return terms -> !terms.isEmpty() && terms.size() <= most && terms.stream().allMatch(kind);
  }

  static Predicate<List<Term>> many(Predicate<Term> kind) {
    return upTo(Integer.MAX_VALUE, kind);
  }

  static Predicate<List<Term>> listOf(Predicate<List<Term>> item) {
    return terms -> Term.split(terms, ',').stream().allMatch(item);
  }

  static boolean notNegative(Term term) {
    return term.number() >= 0;
  }

  static boolean isShadow(List<Term> terms) {
    long lengths = terms.stream().filter(LENGTH).count();
    return lengths >= 2
        && lengths <= 4
        && upTo(6, LENGTH.or(COLOUR).or(words("inset"))).test(terms);
  }

  static boolean isFilter(Term term) {
    List<Term> arguments = term.arguments();
    return URL.test(term)
        || (term.type() == Type.FUNCTION
            && switch (term.name()) {
              case "blur" -> arguments.isEmpty() || one(SIZE).test(arguments);
              case "hue-rotate" -> arguments.isEmpty() || one(ANGLE).test(arguments);
              case "drop-shadow" -> isShadow(arguments);
              case "opacity",
                  "brightness",
                  "contrast",
                  "invert",
                  "grayscale",
                  "saturate",
                  "sepia" ->
                  arguments.isEmpty() || one(FACTOR).test(arguments);
              default -> false;
            });
  }

  static boolean isTransform(Term term) {
    List<Term> arguments = term.arguments();
    int count = arguments.size();
    return term.type() == Type.FUNCTION
        && Term.split(term.parts(), ',').size() == count
        && switch (term.name()) {
          case "translate" -> upTo(2, LENGTH).test(arguments);
          case "translatex", "translatey", "translatez" -> one(LENGTH).test(arguments);
          case "translate3d" -> count == 3 && many(LENGTH).test(arguments);
          case "perspective" -> one(SIZE.or(NONE)).test(arguments);
          case "scale" -> upTo(2, FRACTION).test(arguments);
          case "scalex", "scaley", "scalez" -> one(FRACTION).test(arguments);
          case "scale3d" -> count == 3 && many(FRACTION).test(arguments);
          case "skew" -> upTo(2, ANGLE).test(arguments);
          case "rotate", "rotatex", "rotatey", "rotatez", "skewx", "skewy" ->
              one(ANGLE).test(arguments);
          case "rotate3d" -> count == 4 && ANGLE.test(arguments.get(3));
          case "matrix" -> count == 6 && many(NUMBER).test(arguments);
          case "matrix3d" -> count == 16 && many(NUMBER).test(arguments);
          default -> false;
        };
  }

  static boolean isClipRect(Term term) {
    return term.calls("rect")
        && term.arguments().size() == 4
        && many(OFFSET).test(term.arguments());
  }

  static boolean isShape(Term term) {
    Predicate<Term> part =
        PLACE
            .or(words("at round auto closest-side farthest-side nonzero evenodd"))
            .or(t -> t.is('/'));
    return functions("path shape").test(term)
        || (functions("circle ellipse").test(term) && term.arguments().isEmpty())
        || (functions("inset circle ellipse polygon rect xywh").test(term)
            && many(part).test(term.arguments())
            && (term.calls("rect") || term.arguments().stream().noneMatch(AUTO)));
  }

  private static boolean isDisplayPair(List<Term> terms) {
    return terms.size() > 1
        && terms.size() <= (terms.stream().anyMatch(words("list-item")) ? 3 : 2)
        && terms.stream().filter(OUTSIDE).count() == 1
        && terms.stream().allMatch(OUTSIDE.or(INSIDE));
  }
}
