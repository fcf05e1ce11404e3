package dev.lazaret.console.ui;

import static j2html.TagCreator.bdi;
import static j2html.TagCreator.each;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Outside text on a page. It stays text, and a character that would be invisible, or would reorder
 * its neighbours, is written as its code point.
 */
public final class EscapedText {
  /** A run is labelled by its first code point; its tooltip names this many. */
  private static final int MOST_NAMED = 8;

  private EscapedText() {}

  /** A name or a subject among our own words, which its writing direction must not disturb. */
  public static DomContent inline(@Nullable String outside) {
    return outside == null ? each() : bdi(prose(outside));
  }

  /** Shows a name or a subject as {@link #inline} does, cut to a number of characters. */
  public static DomContent brief(String outside, int most) {
    return inline(cut(outside, most));
  }

  public static String cut(String outside, int most) {
    return outside.length() <= most || outside.codePointCount(0, outside.length()) <= most
        ? outside
        : outside.substring(0, outside.offsetByCodePoints(0, most)) + "…";
  }

  /** Text that fills an element of its own. */
  public static DomContent prose(String outside) {
    List<DomContent> pieces = new ArrayList<>();
    for (int start = 0, end = 0; start < outside.length(); start = end) {
      boolean invisible = isInvisible(outside.codePointAt(start));
      while (end < outside.length() && isInvisible(outside.codePointAt(end)) == invisible) {
        end += Character.charCount(outside.codePointAt(end));
      }
      String run = outside.substring(start, end);
      pieces.add(invisible ? chip(run.codePoints().toArray()) : text(run));
    }
    return each(pieces.stream());
  }

  /**
   * Escapes text for places that cannot hold elements, such as a title, an attribute or a
   * spreadsheet's cell.
   */
  public static String plain(String outside) {
    var shown = new StringBuilder();
    outside
        .codePoints()
        .forEach(
            point ->
                shown.append(
                    isInvisible(point) ? "[" + code(point) + "]" : Character.toString(point)));
    return shown.toString();
  }

  public static boolean isInvisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL -> point != '\n' && point != '\t' && point != '\r';
      case Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.FORMAT ->
          true;
      default ->
          point > 0x7f
              && UCharacter.hasBinaryProperty(point, UProperty.DEFAULT_IGNORABLE_CODE_POINT);
    };
  }

  private static DomContent chip(int[] run) {
    String names =
        Arrays.stream(run)
            .distinct()
            .limit(MOST_NAMED)
            .mapToObj(point -> code(point) + " " + UCharacter.getExtendedName(point))
            .collect(Collectors.joining("\n"));
    return span(code(run[0]) + (run.length > 1 ? " +" + (run.length - 1) : ""))
        .withClass("invisible")
        .withTitle(names);
  }

  private static String code(int point) {
    return String.format(Locale.ROOT, "U+%04X", point);
  }
}
