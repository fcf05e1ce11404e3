package dev.lazaret.gateway.policy;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How often a tool may run, on all nodes together.
 *
 * @param perTask for a task with all its sub-tasks
 * @param perHour for all tasks together, in any sixty minutes
 * @param perBinding for each value of a binding, across tasks
 */
public record CallLimits(
    @Nullable Integer perTask,
    @Nullable Integer perHour,
    @Nullable Integer perDay,
    Map<String, Integer> perBinding,
    Otherwise otherwise) {
  public static final CallLimits NONE = new CallLimits(null, null, null, Map.of(), Otherwise.DENY);

  public CallLimits {
    perBinding = Objects.requireNonNullElse(perBinding, Map.of());
    otherwise = Objects.requireNonNullElse(otherwise, Otherwise.DENY);
  }
}
