package dev.lazaret.text;

import static dev.lazaret.text.Characters.within;

import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps an invisible character only where writing needs it: in an emoji, a word or a name. */
final class IgnorableRuns {
  /** Real text has at most a selector, a joiner and two direction marks in a row. */
  private static final int LONGEST_REAL_RUN = 4;

  private static final int BLACK_FLAG = 0x1f3f4;
  private static final int KEYCAP = 0x20e3;

  /** No ideograph has more than 32 registered variants. */
  private static final int LAST_REGISTERED_SELECTOR = 0xe011f;

  /** The subdivision flags that Unicode recommends; any other tags draw a bare black flag. */
  private static final List<String> FLAGS =
      Stream.of("gbeng", "gbsct", "gbwls").map(IgnorableRuns::asTags).toList();

  private final EditableText editable;
  private final String text;
  private final InvisiblePayload payload = new InvisiblePayload();
  private int lineEnd = -1;
  private boolean lineIsRightToLeft;

  private IgnorableRuns(EditableText editable) {
    this.editable = editable;
    this.text = editable.text();
  }

  static EditableText strip(EditableText editable, Consumer<String> removed) {
    var runs = new IgnorableRuns(editable);
    runs.scan();
    runs.payload.report(removed);
    return editable.edited();
  }

  private static String asTags(String code) {
    var tags = new StringBuilder();
    (code + '\u007f').chars().forEach(c -> tags.appendCodePoint(Characters.FIRST_TAG + c));
    return tags.toString();
  }

  private void scan() {
    int at = 0;
    while (at < text.length()) {
      int end = at;
      while (end < text.length() && isInvisible(text.codePointAt(end))) {
        end += Character.charCount(text.codePointAt(end));
      }
      if (end > at) {
        judge(at, end);
        at = end;
      } else {
        char blank = Characters.blankFor(text.charAt(at));
        if (blank != 0) {
          editable.replace(at, blank);
        }
        at += Character.charCount(text.codePointAt(at));
      }
    }
  }

  private static boolean isInvisible(int c) {
    return Characters.isIgnorable(c) && Characters.blankFor(c) == 0;
  }

  private void judge(int runStart, int end) {
    int before = runStart == 0 ? ' ' : text.codePointBefore(runStart);
    int after = end == text.length() ? ' ' : text.codePointAt(end);
    int start = before == BLACK_FLAG ? runStart + flagLength(runStart) : runStart;
    int length = text.codePointCount(start, end);
    boolean inWord = isCased(before) && isCased(after);
    int previous = 0;
    for (int at = start; at < end; ) {
      int c = text.codePointAt(at);
      int next = at + Character.charCount(c);
      boolean needed =
          Characters.isSelector(c)
              ? at == runStart && selects(c, before, after)
              : length <= LONGEST_REAL_RUN
                  && (c != previous || Characters.isDirectionMark(c))
                  && shapes(c, before, after, at);
      if (!needed) {
        editable.drop(at, next);
        payload.add(c, length > LONGEST_REAL_RUN, inWord);
      }
      previous = c;
      at = next;
    }
  }

  /** Scripts with case put spaces between words, so they need no break inside one. */
  private static boolean isCased(int c) {
    return Character.isLowerCase(c) || Character.isUpperCase(c);
  }

  private int flagLength(int at) {
    return FLAGS.stream().filter(tags -> text.startsWith(tags, at)).mapToInt(String::length).sum();
  }

  private static boolean selects(int selector, int base, int after) {
    if (within(selector, 0xfe0e, 0xfe0f)) {
      return Characters.isPictograph(base) || after == KEYCAP;
    }
    if (selector >= Characters.FIRST_IDEOGRAPHIC_SELECTOR) {
      return selector <= LAST_REGISTERED_SELECTOR && Character.isIdeographic(base);
    }
    // Standardised variants: of ideographs, mathematical signs and letters of some Asian scripts.
    return selector <= 0xfe02
        && base > 0xff
        && (Character.isIdeographic(base)
            || Character.getType(base) == Character.MATH_SYMBOL
            || Characters.joins(base));
  }

  private boolean shapes(int c, int before, int after, int at) {
    if (c == Characters.ZERO_WIDTH_JOINER || c == Characters.ZERO_WIDTH_NON_JOINER) {
      return Characters.joins(before)
          || Characters.joins(after)
          || (c == Characters.ZERO_WIDTH_JOINER
              && Characters.isPictograph(before)
              && Characters.isPictograph(after));
    }
    if (within(c, 0x180b, 0x180f)) {
      return UnicodeScript.of(before) == UnicodeScript.MONGOLIAN;
    }
    if (c == 0x34f) {
      return Character.getType(after) == Character.NON_SPACING_MARK;
    }
    return Characters.isDirectionMark(c) && hasRightToLeftText(at);
  }

  private boolean hasRightToLeftText(int at) {
    if (at > lineEnd) {
      int lineStart = text.lastIndexOf('\n', at) + 1;
      int found = text.indexOf('\n', at);
      lineEnd = found < 0 ? text.length() : found;
      lineIsRightToLeft =
          text.substring(lineStart, lineEnd).codePoints().anyMatch(Characters::isRightToLeftLetter);
    }
    return lineIsRightToLeft;
  }
}
