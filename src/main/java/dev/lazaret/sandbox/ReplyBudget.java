package dev.lazaret.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.WireFault;
import java.util.concurrent.Semaphore;

/**
 * Bounds the host's heap against replies, counting objects as well as text. Any number of small
 * replies are read at once, and large ones in turn, so a flood cannot spend another's share.
 */
final class ReplyBudget {
  private static final long SMALL_REPLY = 8 << 20;
  private static final int SMALL_PART = 1 << 20;

  // Sizes in a heap with compressed pointers: a record or short list, and a String with its array.
  private static final int OBJECT_BYTES = 28;
  private static final int STRING_BYTES = 44;

  /** Charged for every part, so that an endless run of empty ones ends too. */
  private static final int PART_BYTES = 1024;

  private final long limit;
  private final Semaphore largeTurn = new Semaphore(1, true);

  ReplyBudget(long limit) {
    this.limit = limit;
  }

  /** An account for one reply. Its deadline stands still while it waits for its turn. */
  Account open(WorkTimer deadline) {
    return new Account(deadline);
  }

  final class Account implements AutoCloseable {
    private final WorkTimer deadline;
    private long spent;
    private boolean hasTurn;

    private Account(WorkTimer deadline) {
      this.deadline = deadline;
    }

    void expectPart(int length) {
      if (length > SMALL_PART) {
        takeTurn();
      }
    }

    void charge(JsonNode part) throws WireFault {
      charge(PART_BYTES + retainedSize(part));
    }

    void charge(long bytes) throws WireFault {
      spent += bytes;
      if (spent > limit) {
        throw new WireFault(Failure.REPLY_TOO_LARGE, "the reply is over its memory budget");
      }
      if (spent > SMALL_REPLY) {
        takeTurn();
      }
    }

    private void takeTurn() {
      if (!hasTurn) {
        deadline.pause();
        largeTurn.acquireUninterruptibly();
        hasTurn = true;
        deadline.resume();
      }
    }

    @Override
    public void close() {
      if (hasTurn) {
        largeTurn.release();
      }
    }
  }

  private static long retainedSize(JsonNode node) {
    if (node.isTextual()) {
      return STRING_BYTES + 2L * node.textValue().length();
    }
    if (!node.isContainerNode()) {
      return 0;
    }
    long size = OBJECT_BYTES;
    for (JsonNode child : node) {
      size += retainedSize(child);
    }
    return size;
  }
}
