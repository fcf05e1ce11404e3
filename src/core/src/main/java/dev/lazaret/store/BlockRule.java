package dev.lazaret.store;

import dev.lazaret.document.Reason;
import dev.lazaret.wire.Coded;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An order to withhold everything with one digest, thread, sender or host.
 *
 * @param reason the operator's words, which no agent gets
 */
public record BlockRule(
    long id,
    Kind kind,
    String value,
    String reason,
    String createdBy,
    Instant createdAt,
    @Nullable Instant liftedAt) {

  public enum Kind implements Coded {
    DIGEST,
    THREAD,
    SENDER,
    HOST
  }

  /** What an agent is told in place of the content. */
  public Reason asReason() {
    return new Reason(
        "blocked",
        "An operator has blocked this " + kind.code() + ". Ask them to lift block " + id + ".");
  }
}
