package dev.lazaret.payment;

/** A part of a text, from its first character up to its end. */
record Stretch(int start, int end) {
  String in(CharSequence text) {
    return text.subSequence(start, end).toString();
  }

  /** Whether a text has these characters at an offset, which may lie outside it. */
  static boolean standsAt(CharSequence text, String characters, int at) {
    if (at < 0 || at + characters.length() > text.length()) {
      return false;
    }
    for (int i = 0; i < characters.length(); i++) {
      if (text.charAt(at + i) != characters.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
