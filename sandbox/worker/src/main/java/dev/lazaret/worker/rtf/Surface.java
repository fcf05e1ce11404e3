package dev.lazaret.worker.rtf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import org.jspecify.annotations.Nullable;

/** What a story is written on: the page or a shape, which may itself be out of sight. */
record Surface(Colour colour, @Nullable RemovalRule hiddenBy) {
  static final Surface PAPER = new Surface(Colour.WHITE, null);

  Surface alsoHiddenBy(@Nullable RemovalRule rule) {
    return hiddenBy == null ? new Surface(colour, rule) : this;
  }
}
