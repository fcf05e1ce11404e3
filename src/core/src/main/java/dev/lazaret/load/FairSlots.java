package dev.lazaret.load;

import java.time.Duration;

/** A semaphore whose permits go to the waiting tasks in turn, however much each has queued. */
public final class FairSlots {
  /** A waiting thread asks this often whether there will be memory for its file. */
  private static final long CHECK_MILLIS = 250;

  private final MemoryBudget memory;
  private final TaskQueue queue = new TaskQueue();
  private int free;

  public FairSlots(int slots) {
    this(slots, MemoryBudget.HEAP);
  }

  FairSlots(int slots, MemoryBudget memory) {
    this.memory = memory;
    free = slots;
  }

  /**
   * Waits for a slot. A thread that is interrupted, or whose file would find no memory, leaves the
   * queue with {@link BusyException}.
   */
  public synchronized void acquire(String task) {
    long started = System.nanoTime();
    queue.join(task);
    try {
      while (free == 0 || !queue.isNext()) {
        Cancellation.await(() -> wait(CHECK_MILLIS));
        memory.refuseIfCrowdedOut(Duration.ofNanos(System.nanoTime() - started));
      }
      free--;
      queue.served(task);
    } catch (InterruptedException e) {
      throw BusyException.interrupted();
    } finally {
      queue.leave(task);
      notifyAll();
    }
  }

  public synchronized void release(String task) {
    free++;
    queue.served(task);
    notifyAll();
  }
}
