package dev.lazaret.api;

import dev.lazaret.access.AccessDeniedException;
import dev.lazaret.access.Actor;
import dev.lazaret.access.Issued;
import dev.lazaret.access.Task;
import dev.lazaret.access.TaskRequest;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** The routes with which an orchestrator or an operator starts and ends tasks. */
public record IssuerRoutes(Store store) {
  private record Created(String task, String token, Instant expiresAt) {}

  public List<Route> routes() {
    return List.of(
        new Route("POST", "/v1/tasks", this::create),
        new Route("DELETE", "/v1/tasks/{id}", this::revoke));
  }

  private Response create(Request request) throws IOException {
    Actor actor = authenticate(request);
    request.allowQuery(List.of("template"));
    TaskRequest asked = request.json(TaskRequest.class, 1 << 20);
    String template = request.query("template");
    Issued<Task> issued =
        template == null
            ? withoutTemplate(asked, actor)
            : store.tasks().issue(template, asked, actor);
    return Response.json(
        201, new Created(issued.value().id(), issued.token(), issued.value().expiresAt()));
  }

  private Issued<Task> withoutTemplate(TaskRequest asked, Actor actor) {
    try {
      return store.tasks().create(asked, actor);
    } catch (AccessDeniedException refusal) {
      store
          .audit()
          .append(
              AuditEvent.of("task.refused", actor.context(), "denied")
                  .note("reason", refusal.getMessage()));
      throw refusal;
    }
  }

  private Response revoke(Request request) {
    store.tasks().revoke(request.pathPart("id"), authenticate(request));
    return Response.empty(204);
  }

  private Actor authenticate(Request request) {
    return store
        .accounts()
        .authenticate(request.bearer())
        .map(account -> account.at("api"))
        .orElseThrow(() -> refusal(request));
  }

  private Problem refusal(Request request) {
    Task task = store.tasks().authenticate(request.bearer()).orElse(null);
    if (task == null) {
      return new Problem(
          401,
          "unauthorized",
          "Send an issuer's or an operator's token, from 'lazaret account add'.");
    }
    store.audit().append(AuditEvent.of("request.refused", task.context(), "agent-manages-tasks"));
    return new Problem(
        403,
        "forbidden",
        "An agent cannot create or end tasks. Its orchestrator or an operator does.");
  }
}
