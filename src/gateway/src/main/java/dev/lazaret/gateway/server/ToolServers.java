package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.gateway.policy.ToolName;
import java.util.Optional;

/** The servers of the settings. They decide nothing: the caller has applied the policy. */
public interface ToolServers extends AutoCloseable {
  /**
   * The tool as it was pinned. It is absent if the server lacks it or it is withheld. Each call of
   * a tool asks this first.
   *
   * @throws dev.lazaret.error.UnavailableException if the server cannot be reached
   */
  Optional<ToolDefinition> find(ToolName name);

  /** Sends one call with the server's credential, and never sends it a second time. */
  ToolReply call(Task task, ToolName name, ObjectNode arguments);

  /** Takes an answer through the pipeline, as outside content that the task has read. */
  ToolOutput clean(Task task, ToolName name, ToolReply.Answered answer);

  @Override
  void close();
}
