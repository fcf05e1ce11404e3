package dev.lazaret.api;

import dev.lazaret.access.Boundary;
import dev.lazaret.access.Budget;
import dev.lazaret.access.MailScope;
import dev.lazaret.access.Task;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an agent may know of its own task: all but the confidential terms and the protected text.
 */
public record TaskScope(
    String task,
    @Nullable String parent,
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
    List<String> tools,
    Map<String, String> bindings,
    List<String> recipients,
    Budget remaining) {

  public static TaskScope of(Task task, Budget remaining) {
    Boundary boundary = task.boundary();
    return new TaskScope(
        task.id(),
        task.parent(),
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
        boundary.tools(),
        boundary.bindings(),
        boundary.recipients(),
        remaining);
  }
}
