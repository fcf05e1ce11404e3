package dev.lazaret.worker.browser;

import dev.lazaret.worker.WorkClock;
import java.util.concurrent.TimeUnit;

/** The processor time that a document has left for the browser, as the host measures it. */
final class PageBudget {
  /** The host's count changes no more often than this. */
  static final int PERIOD_MILLIS = 250;

  /** The rest of the allowance is for building the blocks and sending them. */
  private static final double SHARE = 0.9;

  /** A script that does not yield for twice this share of the allowance never will. */
  private static final double SCRIPT_SHARE = 0.2;

  /** So many windows of a long page earn the time that a scanned page does. */
  private static final int WINDOWS_PER_CREDIT = 4;

  private static final int MAX_CREDITS = 12;

  private final WorkClock clock;
  private final long allowance;
  private long spent;
  private int windows;
  private long askedAt = System.nanoTime();

  PageBudget(WorkClock clock, long allowance) {
    this.clock = clock;
    this.allowance = allowance;
    spent = clock.millisSpent();
  }

  /** For a tab that holds no page yet. */
  static PageBudget unlimited() {
    return new PageBudget(() -> 0, Integer.MAX_VALUE);
  }

  long millisLeft() {
    if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - askedAt) >= PERIOD_MILLIS) {
      spent = clock.millisSpent();
      askedAt = System.nanoTime();
    }
    return (long) (SHARE * allowance) - spent;
  }

  /** An honest long article would otherwise pass the limit on a slow machine. */
  void windowJudged() {
    if (++windows % WINDOWS_PER_CREDIT == 0 && windows <= WINDOWS_PER_CREDIT * MAX_CREDITS) {
      clock.pageRecognised();
    }
  }

  boolean isEndless(long millis) {
    return millis > SCRIPT_SHARE * allowance;
  }
}
