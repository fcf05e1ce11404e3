package dev.lazaret.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.access.Task;
import dev.lazaret.api.AgentService;
import dev.lazaret.api.LocalAgentApi;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.load.PendingMessage;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;

/** MCP's streamable HTTP transport, in its form without sessions or event streams. */
public record McpRoutes(McpEndpoint endpoint, AgentService agents) {
  private static final int MAX_MESSAGE = 4 << 20;

  /** A message that declares more is refused without a search for its id. */
  private static final int MAX_SEARCHED = 50 << 20;

  public List<Route> routes() {
    return List.of(new Route("POST", "/mcp", this::answer));
  }

  private Response answer(Request request) throws IOException {
    // Only browsers send an Origin, and no page has a reason to call this route.
    if (request.header("Origin") != null) {
      throw new Problem(
          403,
          "forbidden-origin",
          "MCP is not served to web pages. Call it without an Origin header.");
    }
    Task task = agents.authenticate(request);
    String version = request.header("MCP-Protocol-Version");
    if (version != null && !McpEndpoint.VERSIONS.contains(version)) {
      throw Problem.badRequest(
          "This MCP revision is not supported. Use one of " + McpEndpoint.VERSIONS + ".");
    }
    InputStream body = request.body(MAX_SEARCHED);
    try (var message = new PendingMessage()) {
      message.readFrom(body, MAX_MESSAGE);
      if (message.size() > MAX_MESSAGE) {
        // With an error status, clients would not hand the answer to the call that waits for it.
        var whole = new SequenceInputStream(message.open(), body);
        return Response.text(200, "application/json", McpEndpoint.tooLarge(whole));
      }
      return endpoint
          .answer(
              new String(message.load(), UTF_8), new LocalAgentApi(agents, () -> task), task.id())
          .map(json -> Response.text(200, "application/json", json))
          .orElseGet(() -> Response.empty(202));
    }
  }
}
