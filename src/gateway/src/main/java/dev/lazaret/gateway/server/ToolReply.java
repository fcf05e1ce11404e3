package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;

/** What came of sending a call. Messages are our own words, and name the cause and the remedy. */
public sealed interface ToolReply {
  /**
   * The server's result or error, in MCP's shape. It is raw, so only {@link ToolServers#clean} may
   * read it.
   */
  record Answered(JsonNode result) implements ToolReply {}

  /** The call certainly did not reach the server, so it may be made again. */
  record NotSent(String message) implements ToolReply {}

  /** The call may have reached the server, and no answer came. */
  record Unanswered(String message) implements ToolReply {}
}
