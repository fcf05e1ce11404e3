package dev.lazaret.worker.html;

import org.jspecify.annotations.Nullable;

/** A piece of text that is seen whole, or that is hidden whole in the way that it names. */
record TextRun(String text, @Nullable Omitted hidden) implements BoxContent {
  /** White space as CSS counts it: a no-break space is a letter that draws nothing. */
  static boolean isSpace(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r' || letter == '\f';
  }

  int seenLength() {
    return hidden == null ? text.strip().length() : 0;
  }
}
