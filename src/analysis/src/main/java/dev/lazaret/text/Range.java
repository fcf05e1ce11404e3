package dev.lazaret.text;

/** A part of a text, from the start offset up to but not including the end offset. */
public record Range(int start, int end) {
  public String in(CharSequence text) {
    return text.subSequence(start, end).toString();
  }

  /** Whether a text has these characters at an offset, which may lie outside it. */
  public static boolean standsAt(CharSequence text, String characters, int at) {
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
