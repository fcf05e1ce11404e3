package dev.lazaret.gateway.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.wire.Coded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent is told of its call.
 *
 * @param approval the one that the call waits for, or ran under
 * @param documents those that a refused value came from
 * @param outcome what came of a call that was let through
 * @param repeated the result is the stored one, and nothing was done again
 */
public record Decision(
    Kind decision,
    String rule,
    String message,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String approval,
    List<String> documents,
    @Nullable CallOutcome outcome,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean repeated,
    @Nullable JsonNode result)
    implements Admission {

  /** {@code DENIED} outranks {@code PENDING}. */
  public enum Kind implements Coded {
    ALLOWED,
    PENDING,
    DENIED
  }

  public static Decision denied(String rule, String message, List<String> documents) {
    return new Decision(Kind.DENIED, rule, message, null, documents, null, false, null);
  }
}
