package dev.lazaret.load;

/** A semaphore whose permits go to the waiting tasks in turn, however much each has queued. */
public final class FairSlots {
  private final TaskQueue queue = new TaskQueue();
  private int free;

  public FairSlots(int slots) {
    free = slots;
  }

  /** Waits for a slot. An interrupted thread leaves the queue with {@link BusyException}. */
  public synchronized void acquire(String task) {
    queue.join(task);
    try {
      while (free == 0 || !queue.isNext()) {
        Cancellation.await(this::wait);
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
