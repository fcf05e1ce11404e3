package dev.lazaret.load;

import org.jspecify.annotations.Nullable;

/**
 * Ends a thread's waits once its caller has gone. The interrupt reaches the thread only inside
 * {@link #await}: elsewhere it would close a scanner's channel or fail a write to the store.
 */
public final class Cancellation {
  private static final ThreadLocal<Cancellation> CURRENT = new ThreadLocal<>();

  /** A blocking wait for memory or for a sandbox. */
  @FunctionalInterface
  public interface Wait {
    void run() throws InterruptedException;
  }

  private @Nullable Thread waiting;
  private @Nullable Cancellation inner;
  private boolean cancelled;
  private boolean collectedLater;
  private boolean begun;

  /**
   * Runs the work, whose waits end when {@link #cancel} is called on this or on one that it runs
   * inside.
   */
  public void run(Runnable work) {
    Cancellation outer = CURRENT.get();
    if (outer != null) {
      outer.contain(this);
    }
    CURRENT.set(this);
    try {
      work.run();
    } finally {
      CURRENT.set(outer);
    }
  }

  private synchronized void contain(Cancellation work) {
    inner = work;
    if (cancelled) {
      work.cancel();
    }
  }

  /** Ends the current wait and all later ones. It may be called from any thread. */
  public synchronized void cancel() {
    cancelled = true;
    if (inner != null) {
      inner.cancel();
    }
    if (waiting != null) {
      waiting.interrupt();
    }
  }

  public synchronized boolean cancelled() {
    return cancelled;
  }

  /** Says that a retry can collect this thread's result, so that begun work is worth finishing. */
  public static void collectedLater() {
    Cancellation current = CURRENT.get();
    if (current != null) {
      current.collectedLater = true;
    }
  }

  /** Says that a sandbox has started on this thread's document. */
  public static void workBegun() {
    Cancellation current = CURRENT.get();
    if (current != null) {
      current.begun = true;
    }
  }

  public static void await(Wait wait) throws InterruptedException {
    Cancellation current = CURRENT.get();
    if (current == null || (current.collectedLater && current.begun)) {
      wait.run();
      return;
    }
    current.enter();
    try {
      wait.run();
    } finally {
      current.leave();
    }
  }

  private synchronized void enter() {
    waiting = Thread.currentThread();
    if (cancelled) {
      waiting.interrupt();
    }
  }

  /** An interrupt that came as the wait ended must not reach the work after it. */
  private synchronized void leave() {
    waiting = null;
    if (cancelled) {
      Thread.interrupted();
    }
  }
}
