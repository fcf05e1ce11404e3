package dev.lazaret.gateway.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.gateway.client.ServerException.Fate;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** A message on its way to a server. Its promise: once it has failed as not sent, it never is. */
final class Outgoing {
  final ObjectNode message;

  /** What the protocol adds over HTTP. */
  final Map<String, String> headers;

  /** The response to a request. Any other message is done when it has been delivered. */
  final CompletableFuture<JsonNode> done = new CompletableFuture<>();

  private final String server;
  private final AtomicBoolean taken = new AtomicBoolean();

  Outgoing(String server, ObjectNode message, Map<String, String> headers) {
    this.server = server;
    this.message = message;
    this.headers = headers;
  }

  boolean isRequest() {
    return message.has("id") && message.has("method");
  }

  /** A transport asks this before it writes the first byte. */
  boolean mayBegin() {
    return taken.compareAndSet(false, true);
  }

  void fail(String predicate) {
    fail(mayBegin() ? Fate.NOT_SENT : Fate.UNKNOWN, predicate);
  }

  void fail(Fate fate, String predicate) {
    taken.set(true);
    done.completeExceptionally(new ServerException(fate, server, predicate));
  }
}
