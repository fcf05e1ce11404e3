package dev.lazaret.payment;

/** A part of a text, from its first character up to its end. */
record Stretch(int start, int end) {
  String in(String text) {
    return text.substring(start, end);
  }
}
