package dev.lazaret.api;

import dev.lazaret.access.Boundary;
import dev.lazaret.access.MailScope;
import dev.lazaret.access.Task;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an agent may know of its own task: all but the confidential terms. */
public record TaskScope(
    String task,
    String principal,
    String agent,
    String purpose,
    Instant expiresAt,
    List<String> allowedHosts,
    List<String> registeredUrls,
    boolean strict,
    @Nullable MailScope mail,
    boolean fieldsOnly,
    @Nullable String profile,
    boolean noCollapsed,
    Remaining remaining) {

  /** What is left of each budget; absent where there is no limit. */
  public record Remaining(@Nullable Long requests, @Nullable Long bytes) {}

  public static TaskScope of(Task task) {
    Boundary boundary = task.boundary();
    return new TaskScope(
        task.id(),
        task.principal(),
        task.agent(),
        task.purpose(),
        task.expiresAt(),
        boundary.hosts(),
        boundary.urls(),
        boundary.strict(),
        boundary.mail(),
        boundary.fieldsOnly(),
        boundary.profile(),
        boundary.noCollapsed(),
        new Remaining(task.requestsLeft(), task.bytesLeft()));
  }
}
