package dev.lazaret.error;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/**
 * Limits the processor time that this thread spends on one step. A thread cannot be stopped from
 * outside, so the loops that walk a document's text call {@link #check}.
 */
public final class StepDeadline implements AutoCloseable {
  /** The step has used up its time. */
  public static final class Passed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final ThreadLocal<StepDeadline> CURRENT = new ThreadLocal<>();

  /** Most steps end within this, and never pay for reading the clock. It is not counted. */
  private static final long GRACE_NANOS = 10_000_000;

  private final Duration time;
  private long end;
  private Duration elsewhere = Duration.ZERO;

  /** Reading processor time is a system call, so it waits until enough wall time has passed. */
  private long nextCheck;

  public StepDeadline(Duration time) {
    this.time = time;
    nextCheck = System.nanoTime() + GRACE_NANOS;
    CURRENT.set(this);
  }

  /** Throws {@link Passed} if this thread has a deadline and is past it. */
  public static void check() {
    StepDeadline deadline = CURRENT.get();
    if (deadline != null && System.nanoTime() - deadline.nextCheck >= 0) {
      if (deadline.end == 0) {
        deadline.end = used() + deadline.time.toNanos();
      }
      long left = deadline.end - used();
      if (left <= 0) {
        throw new Passed();
      }
      deadline.nextCheck = System.nanoTime() + left;
    }
  }

  /**
   * Books work that another process would do for this step, and says whether it may. That work gets
   * half of the step's time.
   */
  public static boolean allowsElsewhere(Duration work) {
    StepDeadline deadline = CURRENT.get();
    if (deadline == null) {
      return true;
    }
    deadline.elsewhere = deadline.elsewhere.plus(work);
    return deadline.elsewhere.compareTo(deadline.time.dividedBy(2)) <= 0;
  }

  private static long used() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  @Override
  public void close() {
    CURRENT.remove();
  }
}
