package dev.lazaret.text;

import java.util.function.Consumer;

/**
 * Removes direction overrides. Where one makes text read otherwise than it is stored, the text goes
 * with it; a phone number held left to right only loses the override.
 */
final class BidiOverrides {
  private static final char LEFT_TO_RIGHT = 0x202d;
  private static final char RIGHT_TO_LEFT = 0x202e;
  private static final char END = 0x202c;
  private static final char END_ISOLATE = 0x2069;

  private BidiOverrides() {}

  static EditableText strip(EditableText editable, Consumer<String> removed) {
    String text = editable.text();
    int at = 0;
    while (at < text.length()) {
      if (!isOverride(text.charAt(at))) {
        at++;
        continue;
      }
      int end = scopeEnd(text, at);
      String scope = text.substring(at, end);
      if (disguises(scope)) {
        editable.drop(at, end);
        String stored = InvisibleCharacters.strip(scope.replaceAll("[\u202a-\u202e]", ""), removed);
        removed.accept(stored + "\n" + new StringBuilder(stored).reverse());
      } else {
        for (int i = at; i < end; i++) {
          if (Characters.within(text.charAt(i), 0x202a, RIGHT_TO_LEFT)) {
            editable.drop(i, i + 1);
          }
        }
      }
      at = end;
    }
    return editable.edited();
  }

  private static boolean isOverride(char c) {
    return c == LEFT_TO_RIGHT || c == RIGHT_TO_LEFT;
  }

  /** An override lasts until its own end mark or the end of the line. */
  private static int scopeEnd(String text, int start) {
    int depth = 0;
    int isolates = 0;
    for (int at = start; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\n' || c == 0x2029) {
        return at;
      } else if (Characters.within(c, 0x2066, 0x2068)) {
        isolates++;
      } else if (c == END_ISOLATE) {
        isolates = Math.max(0, isolates - 1);
      } else if (isolates == 0 && Characters.within(c, 0x202a, RIGHT_TO_LEFT)) {
        depth += c == END ? -1 : 1;
        if (depth == 0) {
          return at + 1;
        }
      }
    }
    return text.length();
  }

  private static boolean disguises(String scope) {
    boolean reversesLeftToRight =
        scope.indexOf(RIGHT_TO_LEFT) >= 0
            && scope
                .codePoints()
                .anyMatch(c -> Character.isLetterOrDigit(c) && !Characters.isRightToLeftLetter(c));
    return reversesLeftToRight
        || (scope.indexOf(LEFT_TO_RIGHT) >= 0
            && scope.codePoints().anyMatch(Characters::isRightToLeftLetter));
  }
}
