package dev.lazaret.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes of the tool gateway. A decision is a 200, whatever it says. */
public record GatewayRoutes(AgentService agents) {
  /** The same as for a message over MCP. */
  private static final int MAX_BODY = 4 << 20;

  private record CallBody(@Nullable JsonNode arguments) {}

  private record BeginBody(@Nullable String tool, @Nullable JsonNode arguments) {}

  private record ResultBody(@Nullable String text, @Nullable JsonNode structured, boolean error) {}

  @FunctionalInterface
  private interface Endpoint {
    Object answer(Task task, Request request) throws IOException;
  }

  public List<Route> routes() {
    return List.of(
        route("GET", "/v1/tools", (task, request) -> Map.of("tools", agents.tools(task))),
        route("POST", "/v1/tools/{tool}", this::call),
        route(
            "GET",
            "/v1/mail",
            (task, request) -> Map.of("tools", agents.mailTool(task).stream().toList())),
        route(
            "POST",
            "/v1/mail",
            (task, request) -> agents.sendMail(task, request.json(ObjectNode.class, MAX_BODY))),
        route("POST", "/v1/calls", this::begin),
        route("POST", "/v1/calls/{id}", this::finish));
  }

  private Route route(String method, String path, Endpoint endpoint) {
    return new Route(
        method,
        path,
        request -> {
          Task task = agents.authenticate(request);
          request.allowQuery(List.of());
          return Response.json(200, endpoint.answer(task, request));
        });
  }

  private Object call(Task task, Request request) throws IOException {
    ObjectNode arguments = object(request.json(CallBody.class, MAX_BODY).arguments());
    return agents.callTool(task, request.pathPart("tool"), arguments);
  }

  private Object begin(Task task, Request request) throws IOException {
    BeginBody body = request.json(BeginBody.class, MAX_BODY);
    String tool = RequestOptions.required(body.tool(), "tool");
    ObjectNode arguments = object(body.arguments());
    return agents.atGateway(task, gateway -> gateway.begin(task, tool, arguments));
  }

  private Object finish(Task task, Request request) throws IOException {
    ResultBody body = request.json(ResultBody.class, MAX_BODY);
    ObjectNode result = Json.MAPPER.createObjectNode().put("isError", body.error());
    var content = result.putArray("content");
    if (body.text() != null) {
      content.addObject().put("type", "text").put("text", body.text());
    }
    if (body.structured() != null && !body.structured().isNull()) {
      result.set("structuredContent", body.structured());
    }
    return agents
        .atGateway(task, gateway -> gateway.finish(task, request.pathPart("id"), result))
        .orElseThrow(
            () ->
                new Problem(
                    404,
                    "not-found",
                    "This task has no open call with that id. Report once, within the server's timeout."));
  }

  private static ObjectNode object(@Nullable JsonNode arguments) {
    if (arguments == null || arguments.isNull()) {
      return Json.MAPPER.createObjectNode();
    }
    if (!(arguments instanceof ObjectNode object)) {
      throw Problem.badRequest("The key 'arguments' must hold a JSON object.");
    }
    return object;
  }
}
