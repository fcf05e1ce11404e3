package dev.lazaret.gateway.policy;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one argument must be. Every part that is given must hold.
 *
 * @param bind the name of the task's binding that it must equal
 * @param from {@code record}, {@code not-external}, {@code any} or {@code tool:SERVER.TOOL}
 */
public record ArgumentRule(
    @Nullable String bind,
    @Nullable BigDecimal min,
    @Nullable BigDecimal max,
    @Nullable List<JsonNode> oneOf,
    String from,
    Otherwise otherwise) {
  public ArgumentRule {
    from = Objects.requireNonNullElse(from, "any");
    otherwise = Objects.requireNonNullElse(otherwise, Otherwise.DENY);
  }
}
