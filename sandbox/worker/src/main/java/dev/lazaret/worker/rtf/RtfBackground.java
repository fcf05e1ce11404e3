package dev.lazaret.worker.rtf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import org.jspecify.annotations.Nullable;

/** The page or shape that a story is written on, which may itself be out of sight. */
record RtfBackground(Colour colour, @Nullable RemovalRule hiddenBy) {
  static final RtfBackground PAPER = new RtfBackground(Colour.WHITE, null);

  RtfBackground alsoHiddenBy(@Nullable RemovalRule rule) {
    return hiddenBy == null ? new RtfBackground(colour, rule) : this;
  }
}
