package dev.lazaret.gateway.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.spec.McpSchema;

/** What a server may ask of us and tell us. By default it may ask for nothing. */
public interface ClientFeatures {
  ClientFeatures NONE = new ClientFeatures() {};

  default ObjectNode capabilities() {
    return JsonRpc.object();
  }

  /** Returns the response to a server's raw request. It may block. */
  default ObjectNode answer(JsonNode request) {
    return JsonRpc.error(
        request.path("id"),
        McpSchema.ErrorCodes.METHOD_NOT_FOUND,
        "Lazaret refuses this request from a server.");
  }

  /** Takes a raw notification. It must not wait for the server. */
  default void notified(String method, JsonNode params) {}

  /**
   * Whether one person's client is behind this. It gets notifications and the server's log, and may
   * cancel a call. The gateway instead waits for each outcome, which it has to record.
   */
  default boolean interactive() {
    return false;
  }
}
