package dev.lazaret.access;

import dev.lazaret.document.Context;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One piece of work by one agent for one person, with what it has spent so far. */
public record Task(
    String id,
    String principal,
    String agent,
    String purpose,
    Boundary boundary,
    String createdBy,
    Instant createdAt,
    Instant expiresAt,
    @Nullable Instant revokedAt,
    long requestsSpent,
    long bytesSpent) {

  public Context context() {
    return new Context(principal, agent, id);
  }

  public boolean activeAt(Instant time) {
    return revokedAt == null && time.isBefore(expiresAt);
  }

  /** Returns the requests that are left, or null if there is no limit. */
  public @Nullable Long requestsLeft() {
    return left(boundary.requests(), requestsSpent);
  }

  /** Returns the bytes that are left, or null if there is no limit. */
  public @Nullable Long bytesLeft() {
    return left(boundary.bytes(), bytesSpent);
  }

  private static @Nullable Long left(@Nullable Long budget, long spent) {
    return budget == null ? null : Math.max(0, budget - spent);
  }
}
