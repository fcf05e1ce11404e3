package dev.lazaret.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.api.AgentApi;
import dev.lazaret.settings.Version;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import reactor.core.publisher.Mono;

/**
 * Answers a message in the revision that it speaks. The SDK has a second server for 2026-07-28,
 * which takes its tools from the {@link McpEndpoint}, so all revisions have the same tools and
 * guards.
 */
final class McpRevisions {
  static final String CURRENT = "2026-07-28";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ORIGINAL = "original";

  /** A JSON-RPC response, with the status that it has over HTTP. */
  record Answer(String json, int status) {}

  private record Original(String message, AgentApi api, String caller) {}

  private final McpEndpoint endpoint;
  private final McpServer current;

  McpRevisions(McpEndpoint endpoint) {
    this.endpoint = endpoint;
    current =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder("lazaret", Version.CURRENT).build())
            .instructions(McpEndpoint.INSTRUCTIONS)
            .supportedVersions(List.of(CURRENT))
            .jsonMapper(new JacksonMcpJsonMapper(JSON))
            .requestStateCodec(new NoRequestState())
            .feature(new EndpointTools())
            .build();
  }

  Optional<Answer> answer(String message, McpEnvelope envelope, AgentApi api, String caller)
      throws IOException {
    String revision = envelope.revision();
    if (revision == null
        || McpEndpoint.VERSIONS.contains(revision)
        || envelope.id() == null
        || envelope.method() == null) {
      return endpoint.answer(message, api, caller).map(json -> new Answer(json, 200));
    }
    McpTransportResponse answered =
        current
            .handleBlocking(
                McpTransportContext.create(Map.of(ORIGINAL, new Original(message, api, caller))),
                new JSONRPCRequest(
                    envelope.method(),
                    envelope.id(),
                    JSON.readValue(message, Map.class).get("params")))
            .block();
    JSONRPCResponse response =
        answered instanceof McpTransportResponse.Result result
            ? result.response()
            : ((McpTransportResponse.Error) Objects.requireNonNull(answered)).response();
    int status =
        answered instanceof McpTransportResponse.Result
            ? 200
            : switch (response.error().code()) {
              case McpSchema.ErrorCodes.METHOD_NOT_FOUND -> 404;
              case McpSchema.ErrorCodes.INTERNAL_ERROR -> 500;
              default -> 400;
            };
    return Optional.of(new Answer(JSON.writeValueAsString(response), status));
  }

  /** No tool asks the client for input, so there is no state to seal and no key to share. */
  private static final class NoRequestState implements RequestStateCodec {
    @Override
    public String seal(McpRequestContext context, String state) {
      throw new IllegalStateException("no tool asks for input");
    }

    @Override
    public String open(McpRequestContext context, String sealed) {
      throw McpException.invalidParams("Lazaret issues no requestState. Call without it.");
    }
  }

  private final class EndpointTools implements McpFeature {
    @Override
    public Set<String> methods() {
      return Set.of("tools/list", "tools/call");
    }

    @Override
    public void capabilities(McpSchema.ServerCapabilities.Builder capabilities) {
      capabilities.tools(false);
    }

    @Override
    public Mono<McpAsyncResponse<McpSchema.Result>> handle(
        McpRequestContext context, Object parameters) {
      return Mono.fromCallable(() -> McpAsyncResponse.result(result(context)));
    }

    private McpSchema.Result result(McpRequestContext context) throws IOException {
      var original = (Original) context.transportContext().get(ORIGINAL);
      JsonNode answer =
          JSON.readTree(
              endpoint.answer(original.message(), original.api(), original.caller()).orElseThrow());
      if (!(answer.get("result") instanceof ObjectNode result)) {
        throw new McpException(
            answer.at("/error/code").asInt(), answer.at("/error/message").asText());
      }
      result.put("resultType", "complete");
      if (context.method().equals("tools/call")) {
        return JSON.treeToValue(result, McpSchema.CallToolResult.class);
      }
      // Each task has its own list, and an operator can switch a tool off at any time.
      return JSON.treeToValue(
          result.put("ttlMs", 0).put("cacheScope", "private"), McpSchema.ListToolsResult.class);
    }
  }
}
