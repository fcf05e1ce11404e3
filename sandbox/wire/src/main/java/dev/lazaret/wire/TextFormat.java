package dev.lazaret.wire;

/** How a document's text is written out. */
public enum TextFormat implements Coded {
  MARKDOWN,
  PLAIN,
  JSON
}
