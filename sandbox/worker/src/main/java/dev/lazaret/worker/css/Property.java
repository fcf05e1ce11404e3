package dev.lazaret.worker.css;

import static dev.lazaret.worker.css.Grammar.ANGLE;
import static dev.lazaret.worker.css.Grammar.ANY;
import static dev.lazaret.worker.css.Grammar.AUTO;
import static dev.lazaret.worker.css.Grammar.BOX;
import static dev.lazaret.worker.css.Grammar.COLOUR;
import static dev.lazaret.worker.css.Grammar.EXTENT;
import static dev.lazaret.worker.css.Grammar.FACTOR;
import static dev.lazaret.worker.css.Grammar.FRACTION;
import static dev.lazaret.worker.css.Grammar.IMAGE;
import static dev.lazaret.worker.css.Grammar.INTEGER;
import static dev.lazaret.worker.css.Grammar.LENGTH;
import static dev.lazaret.worker.css.Grammar.LINE_STYLE;
import static dev.lazaret.worker.css.Grammar.LINE_WIDTH;
import static dev.lazaret.worker.css.Grammar.NAME;
import static dev.lazaret.worker.css.Grammar.NONE;
import static dev.lazaret.worker.css.Grammar.NUMBER;
import static dev.lazaret.worker.css.Grammar.OFFSET;
import static dev.lazaret.worker.css.Grammar.OVERFLOW;
import static dev.lazaret.worker.css.Grammar.PAINT;
import static dev.lazaret.worker.css.Grammar.PLACE;
import static dev.lazaret.worker.css.Grammar.REPEAT;
import static dev.lazaret.worker.css.Grammar.SIZE;
import static dev.lazaret.worker.css.Grammar.TIME;
import static dev.lazaret.worker.css.Grammar.URL;
import static dev.lazaret.worker.css.Grammar.listOf;
import static dev.lazaret.worker.css.Grammar.many;
import static dev.lazaret.worker.css.Grammar.one;
import static dev.lazaret.worker.css.Grammar.oneOf;
import static dev.lazaret.worker.css.Grammar.upTo;
import static dev.lazaret.worker.css.Grammar.words;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The longhands that bear on whether text is seen, each with its initial value and grammar. */
public enum Property {
  COLOR("canvastext", one(COLOUR)),
  COLOR_SCHEME("normal", many(NAME)),
  VISIBILITY("visible", oneOf("visible hidden collapse")),
  TEXT_FILL_COLOR("currentcolor", one(COLOUR)),
  TEXT_STROKE_COLOR("currentcolor", one(COLOUR)),
  TEXT_STROKE_WIDTH("0", one(LINE_WIDTH)),
  TEXT_SHADOW("none", one(NONE).or(listOf(Grammar::isShadow))),
  TEXT_SECURITY("none", oneOf("none disc circle square")),
  FONT_SIZE("medium", one(Grammar.FONT_SIZE)),
  FONT_SIZE_ADJUST("none", upTo(2, FACTOR.or(NAME))),
  FONT_FAMILY("serif", listOf(many(NAME))),
  LINE_HEIGHT("normal", one(SIZE.or(FACTOR).or(words("normal")))),
  LETTER_SPACING("normal", one(LENGTH.or(words("normal")))),
  WORD_SPACING("normal", one(LENGTH.or(words("normal")))),
  TEXT_INDENT("0", upTo(3, LENGTH.or(words("hanging each-line")))),
  TEXT_ALIGN("start", oneOf("start end left right center justify -webkit-center -webkit-right")),
  WHITE_SPACE("normal", oneOf("normal nowrap pre pre-wrap pre-line break-spaces")),
  OVERFLOW_WRAP("normal", oneOf("normal break-word anywhere")),
  WORD_BREAK("normal", oneOf("normal break-all keep-all break-word auto-phrase")),
  DIRECTION("ltr", oneOf("ltr rtl")),
  WRITING_MODE(
      "horizontal-tb",
      oneOf(
          "horizontal-tb vertical-rl vertical-lr sideways-rl sideways-lr lr lr-tb rl rl-tb tb tb-rl")),
  TAB_SIZE("auto", one(FACTOR.or(SIZE))),
  FILL("black", upTo(2, PAINT)),
  FILL_OPACITY("1", one(FRACTION)),
  STROKE("none", upTo(2, PAINT)),
  STROKE_OPACITY("1", one(FRACTION)),
  STROKE_WIDTH("1px", one(SIZE.or(FACTOR))),
  /** The last of the inherited properties. */
  TEXT_ANCHOR("start", oneOf("start middle end")),

  DISPLAY("inline", Grammar.DISPLAY),
  CONTENT_VISIBILITY("visible", oneOf("visible auto hidden")),
  CONTENT("normal", ANY),
  TEXT_DECORATION_LINE("none", many(words("none underline overline line-through blink"))),
  TEXT_DECORATION_THICKNESS("auto", one(LENGTH.or(words("auto from-font")))),
  TEXT_DECORATION_COLOR("currentcolor", one(COLOUR)),
  TEXT_DECORATION_STYLE("solid", oneOf("solid double dotted dashed wavy")),
  VERTICAL_ALIGN(
      "baseline",
      one(LENGTH.or(words("baseline sub super text-top text-bottom middle top bottom")))),
  UNICODE_BIDI("normal", one(NAME)),
  OPACITY("1", one(FRACTION)),
  FILTER("none", one(NONE).or(many(Grammar::isFilter))),
  BACKDROP_FILTER("none", one(NONE).or(many(Grammar::isFilter))),
  MIX_BLEND_MODE(
      "normal",
      oneOf(
          "normal multiply screen overlay darken lighten color-dodge color-burn hard-light"
              + " soft-light difference exclusion hue saturation color luminosity plus-lighter")),
  ISOLATION("auto", oneOf("auto isolate")),
  MASK_IMAGE("none", listOf(one(IMAGE))),
  MASK_SIZE("auto", listOf(upTo(2, SIZE.or(words("auto cover contain"))))),
  MASK_MODE("match-source", listOf(oneOf("match-source alpha luminance"))),
  MASK_BOX_IMAGE("none", ANY),
  MASK_POSITION("0%", listOf(upTo(4, PLACE))),
  MASK_REPEAT("repeat", listOf(upTo(2, REPEAT))),
  BACKGROUND_COLOR("transparent", one(COLOUR)),
  BACKGROUND_IMAGE("none", listOf(one(IMAGE))),
  BACKGROUND_SIZE("auto", listOf(upTo(2, SIZE.or(words("auto cover contain"))))),
  BACKGROUND_POSITION("0%", listOf(upTo(4, PLACE))),
  BACKGROUND_REPEAT("repeat", listOf(upTo(2, REPEAT))),
  BACKGROUND_CLIP("border-box", listOf(one(BOX.or(words("text"))))),
  BORDER_IMAGE("none", ANY),
  BOX_SHADOW("none", one(NONE).or(listOf(Grammar::isShadow))),
  OUTLINE_WIDTH("medium", one(LINE_WIDTH)),
  OUTLINE_STYLE("none", one(LINE_STYLE.or(AUTO))),
  OUTLINE_COLOR("currentcolor", one(COLOUR)),
  OUTLINE_OFFSET("0", one(LENGTH)),
  STOP_COLOR("black", one(COLOUR)),
  STOP_OPACITY("1", one(FRACTION)),
  ZOOM("1", one(FACTOR.or(words("normal")))),
  TRANSFORM("none", one(NONE).or(many(Grammar::isTransform))),
  TRANSFORM_ORIGIN("center", upTo(3, PLACE)),
  TRANSLATE("none", one(NONE).or(upTo(3, LENGTH))),
  SCALE("none", one(NONE).or(upTo(3, FRACTION))),
  ROTATE("none", one(NONE).or(upTo(4, ANGLE.or(NUMBER).or(words("x y z"))))),
  PERSPECTIVE("none", one(SIZE.or(NONE))),
  BACKFACE_VISIBILITY("visible", oneOf("visible hidden")),
  TRANSFORM_STYLE("flat", oneOf("flat preserve-3d")),
  WILL_CHANGE("auto", listOf(one(NAME))),
  OFFSET_PATH("none", ANY),
  CLIP("auto", one(AUTO.or(Grammar::isClipRect))),
  CLIP_PATH(
      "none",
      one(NONE.or(URL))
          .or(upTo(2, BOX.or(words("margin-box fill-box view-box")).or(Grammar::isShape)))),
  OVERFLOW_X("visible", one(OVERFLOW)),
  OVERFLOW_Y("visible", one(OVERFLOW)),
  OVERFLOW_CLIP_MARGIN("0", one(SIZE)),
  CONTAIN("none", many(words("none strict content size inline-size layout style paint"))),
  CONTAINER_TYPE("normal", many(words("normal size inline-size scroll-state"))),
  CONTAINER_NAME("none", many(NAME)),
  LINE_CLAMP("none", one(INTEGER.or(NONE))),
  POSITION("static", oneOf("static relative absolute fixed sticky")),
  Z_INDEX("auto", one(INTEGER.or(AUTO))),
  FLOAT("none", oneOf("none left right inline-start inline-end")),
  CLEAR("none", oneOf("none left right both inline-start inline-end")),
  BOX_SIZING("content-box", oneOf("content-box border-box")),
  ASPECT_RATIO("auto", upTo(4, FACTOR.or(AUTO).or(term -> term.is('/')))),
  WIDTH("auto", one(EXTENT.or(AUTO))),
  HEIGHT("auto", one(EXTENT.or(AUTO))),
  MIN_WIDTH("auto", one(EXTENT.or(AUTO))),
  MIN_HEIGHT("auto", one(EXTENT.or(AUTO))),
  MAX_WIDTH("none", one(EXTENT.or(NONE))),
  MAX_HEIGHT("none", one(EXTENT.or(NONE))),
  TOP("auto", one(OFFSET)),
  RIGHT("auto", one(OFFSET)),
  BOTTOM("auto", one(OFFSET)),
  LEFT("auto", one(OFFSET)),
  MARGIN_TOP("0", one(OFFSET)),
  MARGIN_RIGHT("0", one(OFFSET)),
  MARGIN_BOTTOM("0", one(OFFSET)),
  MARGIN_LEFT("0", one(OFFSET)),
  PADDING_TOP("0", one(SIZE)),
  PADDING_RIGHT("0", one(SIZE)),
  PADDING_BOTTOM("0", one(SIZE)),
  PADDING_LEFT("0", one(SIZE)),
  BORDER_TOP_WIDTH("medium", one(LINE_WIDTH)),
  BORDER_RIGHT_WIDTH("medium", one(LINE_WIDTH)),
  BORDER_BOTTOM_WIDTH("medium", one(LINE_WIDTH)),
  BORDER_LEFT_WIDTH("medium", one(LINE_WIDTH)),
  BORDER_TOP_STYLE("none", one(LINE_STYLE)),
  BORDER_RIGHT_STYLE("none", one(LINE_STYLE)),
  BORDER_BOTTOM_STYLE("none", one(LINE_STYLE)),
  BORDER_LEFT_STYLE("none", one(LINE_STYLE)),
  BORDER_TOP_COLOR("currentcolor", one(COLOUR)),
  BORDER_RIGHT_COLOR("currentcolor", one(COLOUR)),
  BORDER_BOTTOM_COLOR("currentcolor", one(COLOUR)),
  BORDER_LEFT_COLOR("currentcolor", one(COLOUR)),
  FLEX_DIRECTION("row", oneOf("row row-reverse column column-reverse")),
  FLEX_WRAP("nowrap", oneOf("nowrap wrap wrap-reverse")),
  FLEX_GROW("0", one(FACTOR)),
  FLEX_SHRINK("1", one(FACTOR)),
  FLEX_BASIS("auto", one(EXTENT.or(words("auto content")))),
  TABLE_LAYOUT("auto", oneOf("auto fixed")),
  ORDER("0", one(INTEGER)),
  ALIGN_ITEMS("normal", upTo(2, NAME)),
  ALIGN_SELF("auto", upTo(2, NAME)),
  ALIGN_CONTENT("normal", upTo(2, NAME)),
  JUSTIFY_ITEMS("normal", upTo(2, NAME)),
  JUSTIFY_SELF("auto", upTo(2, NAME)),
  JUSTIFY_CONTENT("normal", upTo(2, NAME)),
  ROW_GAP("normal", one(SIZE.or(words("normal")))),
  COLUMN_GAP("normal", one(SIZE.or(words("normal")))),
  COLUMN_COUNT("auto", one(INTEGER.or(AUTO))),
  COLUMN_WIDTH("auto", one(SIZE.or(AUTO))),
  COLUMN_FILL("balance", oneOf("auto balance")),
  GRID_TEMPLATE_COLUMNS("none", ANY),
  GRID_TEMPLATE_ROWS("none", ANY),
  GRID_TEMPLATE_AREAS("none", many(NAME)),
  GRID_AUTO_ROWS("auto", ANY),
  GRID_AUTO_FLOW("row", upTo(2, NAME)),
  GRID_ROW_START("auto", ANY),
  GRID_COLUMN_START("auto", ANY),
  GRID_COLUMN_END("auto", ANY),
  ANIMATION_NAME("none", listOf(one(NAME))),
  ANIMATION_DURATION("0s", listOf(one(TIME.or(AUTO)))),
  ANIMATION_DELAY("0s", listOf(one(TIME))),
  ANIMATION_ITERATION_COUNT("1", listOf(one(FACTOR.or(words("infinite"))))),
  ANIMATION_DIRECTION("normal", listOf(oneOf("normal reverse alternate alternate-reverse"))),
  ANIMATION_FILL_MODE("none", listOf(oneOf("none forwards backwards both"))),
  ANIMATION_PLAY_STATE("running", listOf(oneOf("running paused")));

  static final List<Property> ALL = List.of(values());
  private static final Map<String, Property> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(Property::toString, property -> property));

  final List<Term> initial;
  final Predicate<List<Term>> grammar;

  Property(String initial, Predicate<List<Term>> grammar) {
    this.initial = Syntax.parse(initial);
    this.grammar = grammar;
  }

  static @Nullable Property named(String name) {
    return BY_NAME.get(name);
  }

  boolean inherited() {
    return compareTo(TEXT_ANCHOR) <= 0;
  }

  /** For a property of the top side, that of the side so many quarter turns clockwise. */
  public Property side(int turns) {
    return ALL.get(ordinal() + turns);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
