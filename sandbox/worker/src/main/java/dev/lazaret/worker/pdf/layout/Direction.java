package dev.lazaret.worker.pdf.layout;

import java.text.Bidi;
import java.util.Arrays;
import java.util.List;

/** What the script of a text means for its order and spacing. */
final class Direction {
  private static final String BRACKETS = "()[]{}<>«»";

  /** No right-to-left letter has a lower code. */
  private static final char FIRST_HEBREW = 0x590;

  private Direction() {}

  /** Turns letters as they stand from left to right into the order in which they are read. */
  static List<Letter> logicalOrder(List<Letter> visual) {
    var initials = new char[visual.size()];
    for (int i = 0; i < initials.length; i++) {
      initials[i] = visual.get(i).text().charAt(0);
    }
    if (!Bidi.requiresBidi(initials, 0, initials.length)) {
      return visual;
    }
    var text = new String(initials);
    var bidi =
        new Bidi(
            text, rightToLeft(text) ? Bidi.DIRECTION_RIGHT_TO_LEFT : Bidi.DIRECTION_LEFT_TO_RIGHT);
    var levels = new byte[initials.length];
    var letters = visual.toArray(new Letter[0]);
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (byte) bidi.getLevelAt(i);
      int bracket = BRACKETS.indexOf(initials[i]);
      if (levels[i] % 2 == 1 && bracket >= 0) {
        letters[i] = letters[i].withText(String.valueOf(BRACKETS.charAt(bracket ^ 1)));
      }
    }
    Bidi.reorderVisually(levels, 0, letters, 0, letters.length);
    return Arrays.asList(letters);
  }

  static boolean rightToLeft(List<? extends PageElement> items) {
    var text = new StringBuilder();
    for (PageElement item : items) {
      if (item instanceof LineSegment segment) {
        text.append(segment.text());
      }
    }
    return rightToLeft(text);
  }

  private static boolean rightToLeft(CharSequence text) {
    int balance = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isLetter(c)) {
        boolean leftToRight =
            c < FIRST_HEBREW
                || Character.getDirectionality(c) == Character.DIRECTIONALITY_LEFT_TO_RIGHT;
        // Latin names in a Hebrew or Arabic line are common, and the reverse is rare.
        balance += leftToRight ? -1 : 2;
      }
    }
    return balance > 0;
  }

  /** Returns whether the text starts in a script that puts no spaces between words. */
  static boolean unspaced(String text) {
    int c = text.codePointAt(0);
    return Character.isIdeographic(c)
        || (c >= 0x3000 && c <= 0x30ff)
        || (c >= 0xff00 && c <= 0xff65);
  }
}
