package dev.lazaret.gateway.policy;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one argument must be. Every part that is given must hold, for each item of a list.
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
  static final String ANY = "any";
  static final String RECORD = "record";
  static final String NOT_EXTERNAL = "not-external";
  private static final String TOOL = "tool:";

  public ArgumentRule {
    from = Objects.requireNonNullElse(from, ANY);
    otherwise = Objects.requireNonNullElse(otherwise, Otherwise.DENY);
  }

  /** A ceiling alone also refuses negative numbers, since a negative refund is a charge. */
  @Nullable BigDecimal floor() {
    return min == null && max != null && max.signum() >= 0 ? BigDecimal.ZERO : min;
  }

  Optional<String> sourceTool() {
    return from.startsWith(TOOL) ? Optional.of(from.substring(TOOL.length())) : Optional.empty();
  }

  boolean limitsValue() {
    return min != null || max != null || oneOf != null;
  }

  public boolean constrains() {
    return bind != null || limitsValue() || !from.equals(ANY);
  }

  /** Whether the agent cannot choose the value freely without a person. */
  public boolean fixesValue() {
    return bind != null || oneOf != null || !from.equals(ANY);
  }
}
