package dev.lazaret.worker.html;

import dev.lazaret.document.MarkdownWriter;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.TextFormat;

/** The tests in this package run the worker's HTML reader and the host's writer together. */
final class Written {
  private Written() {}

  static String markdown(Reply.Reading reading) {
    return MarkdownWriter.write(reading.blocks(), TextFormat.MARKDOWN).text();
  }
}
