package dev.lazaret.worker.image;

import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Unreadable;

/** When the reading of a document has to end. */
public record Deadline(long start, long millis) {
  /** OCR stops here, which leaves time for the other pages and for the reply. */
  private static final double OCR_SHARE = 0.75;

  public static Deadline from(Allowance allowance) {
    return new Deadline(System.nanoTime(), allowance.millis());
  }

  public void check() {
    if (spent() > millis) {
      throw new Unreadable(Failure.TIMEOUT);
    }
  }

  long millisForOcr() {
    return (long) (OCR_SHARE * millis) - spent();
  }

  private long spent() {
    return (System.nanoTime() - start) / 1_000_000;
  }
}
