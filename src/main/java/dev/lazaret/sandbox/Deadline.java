package dev.lazaret.sandbox;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs an action when a worker's time is up. It is paused while the worker waits for the host. */
final class Deadline implements AutoCloseable {
  private final Runnable onExpiry;
  private long nanosLeft;
  private long resumedAt;
  private @Nullable Future<?> alarm;
  private boolean expired;

  private Deadline(Duration time, Runnable onExpiry) {
    this.onExpiry = onExpiry;
    nanosLeft = time.toNanos();
  }

  static Deadline after(Duration time, Runnable onExpiry) {
    var deadline = new Deadline(time, onExpiry);
    deadline.resume();
    return deadline;
  }

  synchronized void pause() {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
      nanosLeft -= System.nanoTime() - resumedAt;
    }
  }

  synchronized void resume() {
    resumedAt = System.nanoTime();
    alarm = Threads.TIMER.schedule(this::expire, nanosLeft, TimeUnit.NANOSECONDS);
  }

  synchronized boolean expired() {
    return expired;
  }

  @Override
  public void close() {
    pause();
  }

  private synchronized void expire() {
    if (alarm != null) {
      expired = true;
      onExpiry.run();
    }
  }
}
