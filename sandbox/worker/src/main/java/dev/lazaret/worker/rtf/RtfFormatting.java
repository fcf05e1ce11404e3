package dev.lazaret.worker.rtf;

import static dev.lazaret.worker.office.TextAppearance.LETTER_WIDTH;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.rtf.RtfNode.Word;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The character and paragraph properties in force at one place. Immutable. */
final class RtfFormatting {
  private static final double TWIPS_PER_POINT = 20;

  /** Letters narrowed to less than this share of their width run together. */
  private static final double MIN_WIDTH = 0.25;

  /** Superscripts and subscripts are drawn at about this share of the font's size. */
  private static final double SCRIPT_SIZE = 2.0 / 3;

  /** The widest usual margin, 1.25 inches in twips. */
  static final int MARGIN = 1800;

  /** The control word or event that resets a property. */
  private enum Scope {
    PLAIN,
    PARD,
    GROUP
  }

  enum Property {
    FONT("f", Scope.PLAIN, -1),
    HALF_POINTS("fs", Scope.PLAIN, 24),
    HIDDEN("v", Scope.PLAIN, 0),
    DELETED("deleted", Scope.PLAIN, 0),
    MOVED_AWAY("mvf", Scope.PLAIN, 0),
    COLOUR("cf", Scope.PLAIN, -1),
    HIGHLIGHT("highlight", Scope.PLAIN, 0),
    WIDTH_PERCENT("charscalex", Scope.PLAIN, 100),
    SPACING("expndtw", Scope.PLAIN, 0),
    SCRIPT("super", Scope.PLAIN, 0),
    BOLD("b", Scope.PLAIN, 0),
    STRIKE("strike", Scope.PLAIN, 0),
    DOUBLE_STRIKE("striked", Scope.PLAIN, 0),
    RAISED("up", Scope.PLAIN, 0),
    LOWERED("dn", Scope.PLAIN, 0),
    OUTLINE_LEVEL("outlinelevel", Scope.PARD, -1),
    IN_TABLE("intbl", Scope.PARD, 0),
    TABLE_DEPTH("itap", Scope.PARD, 0),
    LIST("ls", Scope.PARD, 0),
    LIST_LEVEL("ilvl", Scope.PARD, 0),
    INDENT("li", Scope.PARD, 0),
    CENTRED("qc", Scope.PARD, 0),
    FLUSH_RIGHT("qr", Scope.PARD, 0),
    LINE_HEIGHT("sl", Scope.PARD, 0),
    FRAME_X("posx", Scope.PARD, 0),
    FRAME_Y("posy", Scope.PARD, 0),
    FRAME_NEGATIVE_X("posnegx", Scope.PARD, 0),
    FRAME_NEGATIVE_Y("posnegy", Scope.PARD, 0),
    FRAME_HEIGHT("absh", Scope.PARD, 0),
    FALLBACK_LENGTH("uc", Scope.GROUP, 1),
    NOT_HTML("htmlrtf", Scope.GROUP, 0);

    private final String word;
    private final Scope scope;
    private final int initial;

    Property(String word, Scope scope, int initial) {
      this.word = word;
      this.scope = scope;
      this.initial = initial;
    }
  }

  private static final List<Property> ALL = List.of(Property.values());
  private static final Map<String, Property> BY_WORD =
      ALL.stream().collect(Collectors.toMap(property -> property.word, property -> property));

  static final RtfFormatting INITIAL =
      new RtfFormatting(
          ALL.stream().mapToInt(each -> each.initial).toArray(), Shading.NONE, Shading.NONE);

  private final int[] values;
  private final Shading runShading;
  private final Shading paragraphShading;

  private RtfFormatting(int[] values, Shading runShading, Shading paragraphShading) {
    this.values = values;
    this.runShading = runShading;
    this.paragraphShading = paragraphShading;
  }

  int get(Property property) {
    return values[property.ordinal()];
  }

  boolean is(Property property) {
    return get(property) != 0;
  }

  /** Returns the formatting after a control word; the same if the word has no bearing on it. */
  RtfFormatting with(Word word) {
    Property property = BY_WORD.get(word.name());
    if (property != null) {
      int[] changed = Arrays.copyOf(values, values.length);
      changed[property.ordinal()] = word.value();
      return new RtfFormatting(changed, runShading, paragraphShading);
    }
    return switch (word.name()) {
      case "plain" -> new RtfFormatting(reset(Scope.PLAIN), Shading.NONE, paragraphShading);
      case "pard" -> new RtfFormatting(reset(Scope.PARD), runShading, Shading.NONE);
      case "sub" -> with(new Word("super", -word.value()));
      case "nosupersub" -> with(new Word("super", 0));
      // The older word counts quarter points.
      case "expnd" -> with(new Word("expndtw", word.value() * 5));
      case "chcbpat", "chcfpat", "chshdng", "cb" ->
          new RtfFormatting(
              values,
              runShading.with(word.name().replaceFirst("^ch", ""), word.value()),
              paragraphShading);
      case "cbpat", "cfpat", "shading" ->
          new RtfFormatting(values, runShading, paragraphShading.with(word.name(), word.value()));
      default -> this;
    };
  }

  private int[] reset(Scope scope) {
    return IntStream.range(0, values.length)
        .map(i -> ALL.get(i).scope == scope ? ALL.get(i).initial : values[i])
        .toArray();
  }

  SpanStyle style() {
    double raised =
        ((double) get(Property.RAISED) - get(Property.LOWERED)) / get(Property.HALF_POINTS);
    return SpanStyle.of(
        is(Property.SCRIPT) ? get(Property.SCRIPT) : TextAppearance.shift(raised),
        is(Property.STRIKE) || is(Property.DOUBLE_STRIKE));
  }

  /** Returns the font's size in twips. */
  double size() {
    return get(Property.HALF_POINTS) / 2.0 * TWIPS_PER_POINT;
  }

  /** About how many twips that many letters take. */
  double width(int letters) {
    return absence() == null ? letters * size() * LETTER_WIDTH : 0;
  }

  /** Returns why a run takes up no room at all, or null. */
  @Nullable RemovalRule absence() {
    if (is(Property.DELETED) || is(Property.MOVED_AWAY)) {
      return RemovalRule.TRACKED_DELETION;
    }
    return is(Property.HIDDEN) ? RemovalRule.HIDDEN_RUN : null;
  }

  /** Returns why a run with this formatting cannot be read in its paragraph, or null if it can. */
  @Nullable RemovalRule hiddenBy(
      RtfFormatting paragraph, Colour behind, RtfHeaderTables definitions) {
    if (absence() != null) {
      return absence();
    }
    double points = get(Property.HALF_POINTS) / 2.0 * (is(Property.SCRIPT) ? SCRIPT_SIZE : 1);
    double width =
        get(Property.WIDTH_PERCENT) / 100.0
            + get(Property.SPACING) / TWIPS_PER_POINT / (points * LETTER_WIDTH);
    if (!Legibility.largeEnough(points) || width < MIN_WIDTH) {
      return RemovalRule.TINY;
    }
    if (isSliver(paragraph.get(Property.LINE_HEIGHT))
        || isSliver(paragraph.get(Property.FRAME_HEIGHT))) {
      return RemovalRule.CLIPPED;
    }
    double shift =
        Math.abs((double) get(Property.RAISED) - get(Property.LOWERED)) / 2 * TWIPS_PER_POINT;
    if (shift > definitions.pageHeight || paragraph.isOffPage(definitions)) {
      return RemovalRule.OFF_PAGE;
    }
    Colour shaded =
        runShading.over(paragraph.paragraphShading.over(behind, definitions), definitions);
    Colour highlight = is(Property.HIGHLIGHT) ? definitions.colour(get(Property.HIGHLIGHT)) : null;
    Colour ink = definitions.colour(get(Property.COLOUR));
    if (ink == null) {
      // The automatic colour turns white on dark shading, but not on a dark highlight.
      ink = Legibility.standsOut(Colour.BLACK, shaded) ? Colour.BLACK : Colour.WHITE;
    }
    return Legibility.standsOut(ink, highlight == null ? shaded : highlight)
        ? null
        : RemovalRule.LOW_CONTRAST;
  }

  /** A negative height is exact: what does not fit in it is cut off. */
  static boolean isSliver(int height) {
    return height < 0 && !Legibility.largeEnough(-height / TWIPS_PER_POINT);
  }

  private boolean isOffPage(RtfHeaderTables page) {
    long x = (long) get(Property.INDENT) + get(Property.FRAME_X) + get(Property.FRAME_NEGATIVE_X);
    long y = (long) get(Property.FRAME_Y) + get(Property.FRAME_NEGATIVE_Y);
    // An indent to the left lengthens the line, which hides its start as soon as it leaves the
    // page.
    return x < -2 * MARGIN || x > page.pageWidth || Math.abs(y) > page.pageHeight;
  }
}
