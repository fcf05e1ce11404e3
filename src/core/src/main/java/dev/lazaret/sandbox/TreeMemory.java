package dev.lazaret.sandbox;

import dev.lazaret.load.MemoryBudget;
import dev.lazaret.wire.Reply;
import java.time.Duration;
import java.util.function.Function;

/**
 * What the replies for one arrival and its members hold of the host's memory. It is charged to the
 * thread's share of the {@link MemoryBudget}, and released with that.
 */
public final class TreeMemory {
  /** Reading a larger file twice would cost more than waiting for room that it may not need. */
  private static final long LARGE_FILE = 16 << 20;

  private long held;
  private Duration waited = Duration.ZERO;

  /** The time spent in queues, which is not the document's own. */
  public Duration waited() {
    return waited;
  }

  void waitFor(Runnable turn) {
    long started = System.nanoTime();
    turn.run();
    waited = waited.plusNanos(System.nanoTime() - started);
  }

  /**
   * Reads a file and keeps its reply's weight. A reply that finds no room is dropped and read again
   * when there is some, because waiting with a sandbox in hand would hold up small documents.
   */
  Sandboxes.Run charge(
      MemoryBudget.Share share, long size, long limit, Function<ReplyWeight, Sandboxes.Run> read) {
    long before = share.bytes();
    long kept = 0;
    try {
      if (size > LARGE_FILE) {
        waitFor(() -> share.add(2 * size));
      }
      while (true) {
        var weight = new ReplyWeight(share, before, limit - held);
        try {
          Sandboxes.Run run = read.apply(weight);
          kept = run.reply() instanceof Reply.Reading ? weight.total() : 0;
          return run;
        } catch (ReplyWeight.Shortage shortage) {
          share.resize(before);
          waitFor(() -> share.awaitMoreThan(shortage.wanted));
        }
      }
    } finally {
      held += kept;
      share.resize(before + kept);
    }
  }
}
