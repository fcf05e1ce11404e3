package dev.lazaret.gateway.policy;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the operator allows of one tool.
 *
 * @param confidential its results must not leave the company without an approval
 * @param approve {@code always}, or absent
 */
public record ToolPolicy(
    Effect effect,
    boolean confidential,
    @Nullable String approve,
    Map<String, ArgumentRule> arguments,
    CallLimits limits) {
  public ToolPolicy {
    arguments = Objects.requireNonNullElse(arguments, Map.of());
    limits = Objects.requireNonNullElse(limits, CallLimits.NONE);
  }

  /** The ruled arguments that the tool does not take. A misspelt name would guard nothing. */
  public List<String> rulesOutside(InputSchema schema) {
    return arguments.entrySet().stream()
        .filter(rule -> rule.getValue().constrains() && !schema.takes(rule.getKey()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
