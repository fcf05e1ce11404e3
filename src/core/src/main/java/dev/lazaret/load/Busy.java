package dev.lazaret.load;

import dev.lazaret.error.Unavailable;

/** A wait for memory or a sandbox was given up. Nothing is broken, and nothing was recorded. */
public final class Busy extends Unavailable {
  private static final long serialVersionUID = 1L;

  Busy(String message) {
    super(message);
  }

  static Busy interrupted() {
    Thread.currentThread().interrupt();
    return new Busy("The request was dropped while it waited. Send it again.");
  }
}
