package dev.lazaret.cli;

/** Keeps outside text from acting on a terminal. */
public final class Terminal {
  private Terminal() {}

  /** One line in which each control or invisible character is written as its code point. */
  public static String escape(String text) {
    var safe = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            point -> {
              if (showsAsItself(point)) {
                safe.appendCodePoint(point);
              } else {
                safe.append(point == '\n' ? "\\n" : String.format("\\u{%X}", point));
              }
            });
    return safe.toString();
  }

  private static boolean showsAsItself(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> point < 0xE0000 || point > 0xE0FFF;
    };
  }
}
