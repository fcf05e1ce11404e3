package dev.lazaret.gateway.ledger;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.gateway.policy.Objection;
import dev.lazaret.wire.Coded;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A held call, as an approver sees it. The arguments are the agent's text, and names of documents
 * are outside content: escape both.
 *
 * @param purpose that of the root task, which no agent wrote
 * @param reasons why it is held
 * @param comment the approver's words
 */
public record Approval(
    String id,
    State state,
    String task,
    String principal,
    String agent,
    String purpose,
    String tool,
    ObjectNode arguments,
    String hash,
    List<Objection> reasons,
    List<ValueSource> sources,
    List<TextMark> marks,
    Instant createdAt,
    Instant expiresAt,
    @Nullable String decidedBy,
    @Nullable Instant decidedAt,
    @Nullable String comment) {

  /** Only a pending approval can be answered, and only an approved one lets its call run. */
  public enum State implements Coded {
    PENDING,
    APPROVED,
    DENIED,
    /** Its call has run. */
    USED,
    EXPIRED,
    /** Its task was revoked, or its call ran without needing it. */
    CANCELLED
  }
}
