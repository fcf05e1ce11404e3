package dev.lazaret.worker.css;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;

/** Ends the reading of a page that was built to make matching or compositing take for ever. */
public final class Effort {
  /** Some seconds of work; large real pages take a few million steps. */
  private static final long MAX_STEPS = 200_000_000;

  private long steps;

  public void spend(int amount) {
    steps += amount;
    if (steps > MAX_STEPS) {
      throw new UnreadableException(Failure.TOO_COMPLEX);
    }
  }
}
