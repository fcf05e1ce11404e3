package dev.lazaret.worker.layout;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** A piece of text in one style, where its lines fall, and which parts of it nobody can read. */
public final class TextRun implements Content {
  /** The part of the text on one line, in the coordinates of the box that holds the run. */
  public record Fragment(int start, int end, Rectangle2D area, Style style) {}

  /** A part of the text that is not seen. */
  public record Unseen(int start, int end, RemovalRule rule, String cause) {}

  public final String text;
  public final Style style;
  public final List<Fragment> fragments = new ArrayList<>(1);
  public final List<Unseen> unseen = new ArrayList<>(0);

  public TextRun(String text, Style style) {
    this.text = text;
    this.style = style;
  }

  /** White space as CSS counts it: a no-break space is a letter that draws nothing. */
  public static boolean isSpace(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r' || letter == '\f';
  }

  /** Whether a word that is too long for a line is broken. */
  boolean breaksWords() {
    return wraps()
        && (style.sets(Property.OVERFLOW_WRAP)
            || style.keyword(Property.WORD_BREAK).startsWith("break"));
  }

  boolean wraps() {
    return !style.is(Property.WHITE_SPACE, "nowrap") && !style.is(Property.WHITE_SPACE, "pre");
  }

  public boolean keepsSpaces() {
    return keepsLineEnds() && !style.is(Property.WHITE_SPACE, "pre-line");
  }

  public boolean keepsLineEnds() {
    return !style.is(Property.WHITE_SPACE, "normal") && !style.is(Property.WHITE_SPACE, "nowrap");
  }

  public int seenLength() {
    return text.isBlank()
        ? 0
        : Math.max(
            0,
            text.strip().length() - unseen.stream().mapToInt(part -> part.end - part.start).sum());
  }
}
