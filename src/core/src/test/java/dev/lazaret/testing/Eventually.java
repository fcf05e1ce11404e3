package dev.lazaret.testing;

import java.time.Duration;
import java.time.Instant;

/** Waits for what another thread or process does. */
public final class Eventually {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private Eventually() {}

  public static void holds(Runnable assertion) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        assertion.run();
        return;
      } catch (AssertionError notYet) {
        if (Instant.now().isAfter(deadline)) {
          throw notYet;
        }
        java.util.concurrent.locks.LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
      }
    }
  }
}
