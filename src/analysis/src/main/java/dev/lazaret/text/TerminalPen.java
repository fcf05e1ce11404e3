package dev.lazaret.text;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Tracks the colours and concealment that terminal escapes have set, since they can hide text. */
final class TerminalPen {
  private static final int UNSET = -1;

  /** Direct colours are numbered above the palette's 256. */
  private static final int DIRECT = 1 << 24;

  private boolean concealed;
  private int foreground = UNSET;
  private int background = UNSET;

  boolean isInvisible() {
    return concealed || (foreground != UNSET && foreground == background);
  }

  void set(String parameters) {
    Deque<Integer> codes = new ArrayDeque<>();
    Arrays.stream(parameters.replace("::", ":").split("[;:]", -1))
        .map(code -> code.replaceFirst("^0+", ""))
        .forEach(code -> codes.add(code.isEmpty() ? 0 : number(code)));
    while (!codes.isEmpty()) {
      int code = codes.remove();
      switch (code) {
        case 0 -> {
          concealed = false;
          foreground = UNSET;
          background = UNSET;
        }
        case 8, 28 -> concealed = code == 8;
        case 30, 31, 32, 33, 34, 35, 36, 37 -> foreground = code - 30;
        case 40, 41, 42, 43, 44, 45, 46, 47 -> background = code - 40;
        case 90, 91, 92, 93, 94, 95, 96, 97 -> foreground = code - 90 + 8;
        case 100, 101, 102, 103, 104, 105, 106, 107 -> background = code - 100 + 8;
        case 38 -> foreground = extendedColour(codes);
        case 48 -> background = extendedColour(codes);
        case 58 -> extendedColour(codes);
        case 39 -> foreground = UNSET;
        case 49 -> background = UNSET;
        default -> {}
      }
    }
  }

  private static int number(String code) {
    return code.matches("\\d{1,3}") ? Integer.parseInt(code) : UNSET;
  }

  /** Takes "5;index" or "2;red;green;blue". Direct colours that are nearly alike come out equal. */
  private static int extendedColour(Deque<Integer> codes) {
    int mode = codes.isEmpty() ? UNSET : codes.remove();
    if (mode == 5 && !codes.isEmpty()) {
      return codes.remove();
    }
    if (mode == 2 && codes.size() >= 3) {
      return DIRECT | ((codes.remove() << 16 | codes.remove() << 8 | codes.remove()) & 0xf0f0f0);
    }
    return UNSET;
  }
}
