package dev.lazaret.load;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Divides the heap among the documents in flight, whichever way they came in.
 *
 * <p>Nobody knows what a document weighs before it is read, so shares grow. They grow side by side
 * in a common pool, and one at a time may outgrow it and have the rest of the heap. That one waits
 * only for answers that are being sent, so there is no deadlock, provided that nobody waits here
 * while holding a sandbox or a database connection. A quarter of the pool is kept for small shares.
 */
public final class MemoryBudget {
  /** The code, the rules and the bounded queues take about this much. */
  private static final long RESIDENT = 80 << 20;

  /** A larger heap admits larger documents, not more of them, so load does not swell the host. */
  private static final long LARGEST_POOL = 96 << 20;

  /** A caller waits this many times as long when it is the next of its task. */
  private static final int PATIENCE_WHEN_NEXT = 18;

  /** A process has one heap, however many stations it opens. */
  public static final MemoryBudget HEAP = ofHeap(Runtime.getRuntime().maxMemory());

  private final long pool;
  private final long largest;
  private final Duration patience;
  private final ThreadLocal<Share> current = new ThreadLocal<>();
  private final TaskQueue queue = new TaskQueue();
  private long pooled;
  private long sending;
  private @Nullable Share large;

  public MemoryBudget(long pool, long largest, Duration patience) {
    this.pool = pool;
    this.largest = largest;
    this.patience = patience;
  }

  private static MemoryBudget ofHeap(long heap) {
    long room = Math.max(heap / 4, Math.min(heap - RESIDENT, heap / 4 * 3));
    long pool = Math.min(LARGEST_POOL, room / 8);
    return new MemoryBudget(pool, room - pool, Duration.ofSeconds(10));
  }

  /** The most that one share can hold. */
  public long largest() {
    return largest;
  }

  /**
   * The thread's share, which waits for as long as it takes. If one is open already, that is
   * returned and keeps its bytes until its first opener closes it. So an entrance that opens a
   * share holds a document's memory until it has written the answer.
   */
  public Share open() {
    Share share = current.get();
    if (share == null) {
      share = new Share();
      current.set(share);
    }
    share.openers++;
    return share;
  }

  /**
   * The same for a caller over the network, who gets {@link BusyException} instead of a long wait.
   */
  public Share openForCaller() {
    Share share = open();
    share.caller = true;
    return share;
  }

  private synchronized boolean tryResize(Share share, long wanted) {
    long bytes = Math.min(wanted, largest);
    boolean isLarge = share.equals(large);
    long others = pooled - (isLarge ? 0 : share.bytes);
    boolean fits =
        isSmall(bytes)
            ? others + bytes <= pool
            : bytes <= pool / 2 && others + bytes <= pool / 4 * 3;
    boolean shrinks = bytes <= share.bytes;
    if (bytes == 0 || (isLarge ? shrinks && fits : shrinks || fits)) {
      pooled = others + bytes;
      if (isLarge) {
        large = null;
        queue.served(share.task);
      }
    } else if (sending + bytes <= largest && (isLarge || (large == null && queue.isNext()))) {
      pooled = others;
      large = share;
    } else {
      return false;
    }
    share.bytes = bytes;
    notifyAll();
    return true;
  }

  private synchronized void startSending(Share share) {
    if (share.equals(large)) {
      share.sent += share.bytes;
      sending += share.bytes;
      tryResize(share, 0);
    }
  }

  private synchronized void release(Share share) {
    sending -= share.sent;
    tryResize(share, 0);
  }

  private boolean isSmall(long bytes) {
    return bytes <= pool / 16;
  }

  private synchronized void resize(Share share, long bytes) {
    long started = System.nanoTime();
    queue.join(share.task);
    try {
      while (!tryResize(share, bytes)) {
        int times = queue.isNextOf(share.task) ? PATIENCE_WHEN_NEXT : 1;
        long left = patience.toMillis() * times - (System.nanoTime() - started) / 1_000_000;
        if (share.caller && left <= 0) {
          throw new BusyException("Other large documents hold the memory. Try again shortly.");
        }
        Cancellation.await(() -> wait(share.caller ? left : 0));
      }
    } catch (InterruptedException e) {
      throw BusyException.interrupted();
    } finally {
      queue.leave(share.task);
      notifyAll();
    }
  }

  /** What one thread holds for one request. Only that thread may use it. */
  public final class Share implements AutoCloseable {
    private String task = "";
    private boolean caller;
    private int openers;
    private long bytes;
    private long sent;

    private Share() {}

    /** Names the task in whose turn it waits. */
    public Share of(String owner) {
      task = owner;
      return this;
    }

    public String task() {
      return task;
    }

    public long bytes() {
      return bytes;
    }

    /** Waits for so much more. Past {@link #largest} it gets that, and the caller must refuse. */
    public void add(long more) {
      resize(bytes + more);
    }

    /** Waits until it holds so much in all. Shrinking never waits. */
    public void resize(long total) {
      MemoryBudget.this.resize(this, total);
    }

    /** Holds at least so much in all, if that takes no waiting. */
    public boolean tryGrowTo(long total) {
      return total <= bytes || tryResize(this, total);
    }

    /** Waits for room to start again on work that was stopped at this size, with more to come. */
    public void awaitMoreThan(long total) {
      resize(isSmall(total) ? 2 * total : Math.max(2 * total, pool));
    }

    /** Keeps its bytes but takes no more, so that a slow reader holds up no large document. */
    public void startSending() {
      MemoryBudget.this.startSending(this);
    }

    @Override
    public void close() {
      if (--openers == 0) {
        current.remove();
        release(this);
      }
    }
  }
}
