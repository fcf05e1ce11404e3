package dev.lazaret.sandbox;

import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Failure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits the processor time of a worker's document, so that a busy machine changes no result. A
 * second, longer limit in wall time ends a worker that does no work.
 */
final class WorkTimer implements AutoCloseable {
  private static final long FIRST_LOOK_MILLIS = 50;
  private static final long PERIOD_MILLIS = 250;

  /** OCR takes seconds a page. By default a page may take 10 s, and all of them ten minutes. */
  private static final int PAGES_PER_LIMIT = 6;

  private static final int MAX_EXCUSED_LIMITS = 10;

  private final Duration limit;
  private final Supplier<Duration> processorTime;
  private final Runnable stop;
  private final Future<?> polling;

  /** The baseline is taken at the first poll, so that a quick document costs no measurement. */
  private @Nullable Duration before;

  private Duration worked = Duration.ZERO;
  private Duration excused = Duration.ZERO;
  private long waitedNanos;
  private long lookedAt = System.nanoTime();
  private boolean paused;
  private boolean closed;
  private @Nullable Failure expiry;

  WorkTimer(Duration limit, Supplier<Duration> processorTime, Runnable stop) {
    this.limit = limit;
    this.processorTime = processorTime;
    this.stop = stop;
    polling =
        Threads.TIMER.scheduleWithFixedDelay(
            this::look, FIRST_LOOK_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Stops counting wall time while the worker waits for the host. Processor time still counts. */
  synchronized void pause() {
    countWallTime();
    paused = true;
  }

  synchronized void resume() {
    countWallTime();
    paused = false;
  }

  synchronized Duration worked() {
    return worked;
  }

  /** The work that counts against the limit. */
  synchronized Duration counted() {
    return worked.minus(excused);
  }

  /**
   * Stops counting the time spent on one scanned page, so that a long scan is read to its end. The
   * worker may be lying, so it gets back no more than it has spent, and only up to a ceiling.
   */
  synchronized void excusePage() {
    excused =
        Collections.min(
            List.of(
                excused.plus(limit.dividedBy(PAGES_PER_LIMIT)),
                worked,
                limit.multipliedBy(MAX_EXCUSED_LIMITS)));
  }

  /** Why the worker was stopped, if it was. */
  synchronized @Nullable Failure expiry() {
    return expiry;
  }

  @Override
  public synchronized void close() {
    closed = true;
    polling.cancel(false);
  }

  private void look() {
    Duration total = processorTime.get();
    synchronized (this) {
      if (closed || expiry != null) {
        return;
      }
      before = Objects.requireNonNullElse(before, total);
      // A process that is just ending can be missed by one look.
      worked = Collections.max(List.of(worked, total.minus(before)));
      countWallTime();
      if (counted().compareTo(limit) > 0) {
        expiry = Failure.TIMEOUT;
      } else if (waitedNanos / Allowance.BACKSTOP > limit.plus(excused).toNanos()) {
        expiry = Failure.STALLED;
      }
      if (expiry != null) {
        stop.run();
      }
    }
  }

  private void countWallTime() {
    long now = System.nanoTime();
    waitedNanos += paused ? 0 : now - lookedAt;
    lookedAt = now;
  }
}
