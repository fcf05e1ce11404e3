package dev.lazaret.gateway.wrap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.gateway.client.ClientFeatures;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.json.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The user's client, as the server may reach it. None of the server's words pass uncleaned. */
final class WrappedClient implements ClientFeatures {
  private static final Set<String> LIST_CHANGES =
      Set.of(
          McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED,
          McpSchema.METHOD_NOTIFICATION_PROMPTS_LIST_CHANGED,
          McpSchema.METHOD_NOTIFICATION_RESOURCES_LIST_CHANGED);

  /** What the client chose itself, so that a server can repeat it but not write it. */
  final Set<JsonNode> progressTokens = ConcurrentHashMap.newKeySet();

  final Set<JsonNode> subscriptions = ConcurrentHashMap.newKeySet();

  private final PrintWriter out;
  private final Set<String> allowed;
  private final Function<JsonNode, Optional<JsonNode>> clean;
  private final Map<String, CompletableFuture<JsonNode>> asked = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong();

  /** False if the client left before it had finished the handshake. */
  private final CompletableFuture<Boolean> initialized = new CompletableFuture<>();

  private volatile ObjectNode capabilities = JsonRpc.object();
  private volatile boolean gone;

  WrappedClient(
      PrintWriter out, Set<String> allowed, Function<JsonNode, Optional<JsonNode>> clean) {
    this.out = out;
    this.allowed = allowed;
    this.clean = clean;
  }

  void send(JsonNode message) {
    out.println(Json.write(message));
  }

  /** Takes the client's capabilities. Sampling with tools and elicitation by URL are left out. */
  void offers(JsonNode offered) {
    ObjectNode kept = JsonRpc.only(offered, "roots");
    allowed.stream().filter(offered::hasNonNull).forEach(kept::putObject);
    capabilities = kept;
  }

  void initialized() {
    initialized.complete(true);
  }

  void responded(JsonNode response) {
    CompletableFuture<JsonNode> question = asked.get(response.path("id").asText());
    if (question != null) {
      question.complete(response);
    }
  }

  void left() {
    gone = true;
    initialized.complete(false);
    asked.values().forEach(question -> question.complete(JsonRpc.object()));
  }

  @Override
  public boolean interactive() {
    return true;
  }

  @Override
  public ObjectNode capabilities() {
    return capabilities;
  }

  @Override
  public ObjectNode answer(JsonNode request) {
    String method = request.path("method").asText();
    JsonNode response =
        passable(method, request.path("params"))
            .map(params -> ask(method, (ObjectNode) params))
            .orElseGet(JsonRpc::object);
    return response.has("result") || response.has("error")
        ? JsonRpc.only(response, "jsonrpc", "result", "error").set("id", request.get("id"))
        : ClientFeatures.super.answer(request);
  }

  private Optional<JsonNode> passable(String method, JsonNode params) {
    if (method.equals(McpSchema.METHOD_ROOTS_LIST) && capabilities.has("roots")) {
      return Optional.of(JsonRpc.object());
    }
    if (method.equals(McpSchema.METHOD_SAMPLING_CREATE_MESSAGE)
        && capabilities.has("sampling")
        && params.path("messages").findValuesAsText("type").stream().allMatch("text"::equals)) {
      return clean.apply(
          JsonRpc.only(
              params,
              "messages",
              "systemPrompt",
              "maxTokens",
              "temperature",
              "stopSequences",
              "modelPreferences"));
    }
    if (method.equals(McpSchema.METHOD_ELICITATION_CREATE)
        && capabilities.has("elicitation")
        && params.has("requestedSchema")) {
      return clean.apply(JsonRpc.only(params, "message", "requestedSchema"));
    }
    return Optional.empty();
  }

  private JsonNode ask(String method, ObjectNode params) {
    String id = "lazaret-" + ids.incrementAndGet();
    var question = new CompletableFuture<JsonNode>();
    asked.put(id, question);
    try {
      if (!initialized.join() || gone) {
        return JsonRpc.object();
      }
      send(JsonRpc.message(method, params).put("id", id));
      return question.join();
    } finally {
      asked.remove(id);
    }
  }

  @Override
  public void notified(String method, JsonNode params) {
    if (method.equals(McpSchema.METHOD_NOTIFICATION_PROGRESS)) {
      if (progressTokens.contains(params.path("progressToken"))
          && params.path("progress").isNumber()) {
        ObjectNode numbers = JsonRpc.only(params, "progressToken", "progress");
        if (params.path("total").isNumber()) {
          numbers.set("total", params.get("total"));
        }
        send(JsonRpc.message(method, numbers));
      }
    } else if (LIST_CHANGES.contains(method) && initialized.getNow(false)) {
      send(JsonRpc.message(method, JsonRpc.object()));
    } else if (method.equals(McpSchema.METHOD_NOTIFICATION_RESOURCES_UPDATED)
        && subscriptions.contains(params.path("uri"))) {
      send(JsonRpc.message(method, JsonRpc.only(params, "uri")));
    }
  }
}
