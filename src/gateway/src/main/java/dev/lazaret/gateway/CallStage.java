package dev.lazaret.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.gateway.ledger.Action;
import dev.lazaret.gateway.ledger.CallOutcome;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.gateway.ledger.Permit;
import dev.lazaret.gateway.policy.ToolName;
import dev.lazaret.gateway.server.ToolOutput;
import dev.lazaret.gateway.server.ToolReply;
import dev.lazaret.store.ValueOrigin;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call between two steps of {@code routes/gateway.yaml}. */
sealed interface CallStage {
  /** {@code byClient} says that the caller will run the tool itself. */
  record Asked(Task task, String tool, ObjectNode arguments, boolean byClient)
      implements CallStage {}

  record InBoundary(Task task, ToolName name, ObjectNode arguments) implements CallStage {}

  record Judged(ToolName name, Action action, Map<String, ValueOrigin> origins)
      implements CallStage {}

  record Permitted(Task task, ToolName name, ObjectNode arguments, Permit permit)
      implements CallStage {}

  record Replied(Permitted call, ToolReply reply) implements CallStage {}

  record Cleaned(Permit permit, CallOutcome outcome, String message, @Nullable ToolOutput output)
      implements CallStage {}

  record Decided(Decision decision) implements CallStage {}
}
