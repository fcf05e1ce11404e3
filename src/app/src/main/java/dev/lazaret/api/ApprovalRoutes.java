package dev.lazaret.api;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.access.Tasks;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.ledger.Approval;
import dev.lazaret.gateway.ledger.Approvals;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes by which an approver's account sees and decides held calls. No task may use them. */
public record ApprovalRoutes(Store store, AgentService agents) {
  private static final int MAX_BODY = 1 << 16;
  private static final int MAX_LISTED = 200;

  private record AnswerBody(@Nullable String comment) {}

  public List<Route> routes() {
    return List.of(
        new Route("GET", "/v1/approvals", this::list),
        new Route(
            "GET",
            "/v1/approvals/{id}",
            request -> Response.json(200, find(request, approver(request)))),
        new Route("POST", "/v1/approvals/{id}/approve", request -> decide(request, true)),
        new Route("POST", "/v1/approvals/{id}/deny", request -> decide(request, false)));
  }

  private Response list(Request request) {
    Actor approver = approver(request);
    var approvals = new Approvals(store);
    return Response.json(
        200,
        Map.of(
            "approvals", approvals.list(false, MAX_LISTED, approver),
            "waiting", approvals.countWaiting()));
  }

  private Response decide(Request request, boolean approve) throws IOException {
    Actor approver = approver(request);
    String id = find(request, approver).id();
    boolean hasBody = request.declaredLength() > 0 || request.header("Transfer-Encoding") != null;
    String comment = hasBody ? request.json(AnswerBody.class, MAX_BODY).comment() : null;
    var approvals = new Approvals(store);
    try {
      return Response.json(
          200,
          approve
              ? approvals.approve(id, comment, approver)
              : approvals.deny(id, comment, approver));
    } catch (UsageException closed) {
      throw new Problem(409, "not-pending", String.valueOf(closed.getMessage()));
    }
  }

  private Approval find(Request request, Actor approver) {
    return new Approvals(store)
        .find(request.pathPart("id"), approver)
        .orElseThrow(
            () ->
                new Problem(
                    404,
                    "not-found",
                    "There is no such approval. GET /v1/approvals lists those that wait."));
  }

  private Actor approver(Request request) {
    if (Tasks.idIn(request.bearer()).isPresent()) {
      agents.refused(agents.authenticate(request), "agent-approves");
      throw new Problem(
          403, "forbidden", "An agent cannot see or decide approvals. Wait for a person.");
    }
    Actor actor =
        store
            .accounts()
            .authenticate(request.bearer())
            .orElseThrow(
                () ->
                    new Problem(
                        401,
                        "unauthorized",
                        "Send an approver's token, from 'lazaret account add --role approver'."))
            .at("api");
    actor.require(Role.APPROVER);
    request.allowQuery(List.of());
    return actor;
  }
}
