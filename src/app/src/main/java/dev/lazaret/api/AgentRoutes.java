package dev.lazaret.api;

import dev.lazaret.access.Task;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.store.Store;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes that take a task's token. */
public record AgentRoutes(AgentDesk desk, Store store, Runnable submitted) {
  private static final int SMALL_BODY = 64 << 10;

  /** Longer text is a document: it takes turns for memory, and has evidence. */
  private static final int MAX_SCAN_BODY = 4 << 20;

  private record FetchBody(@Nullable String url) {}

  private record ScanBody(@Nullable String text) {}

  private record ProvenanceBody(@Nullable String value) {}

  private record Pending(String id, String status) {}

  @FunctionalInterface
  private interface TaskEndpoint {
    Response answer(Task task, Request request) throws IOException;
  }

  public List<Route> routes() {
    return List.of(
        route("GET", "/v1/task", (task, request) -> Response.json(200, TaskScope.of(task))),
        route(
            "POST",
            "/v1/documents",
            this::submit,
            Ask.READING,
            Ask.SHOWING,
            List.of("name", "async")),
        route("POST", "/v1/fetch", this::fetch, Ask.READING, Ask.SHOWING, List.of("async")),
        route("GET", "/v1/documents", this::list, Listing.PARAMETERS),
        route("GET", "/v1/documents/{id}", this::read, Ask.SHOWING),
        route("POST", "/v1/documents/{id}/fields", this::fields, Ask.READING, Ask.SHOWING),
        route("POST", "/v1/scan", this::scan),
        route("POST", "/v1/provenance", this::provenance));
  }

  @SafeVarargs
  private Route route(
      String method, String path, TaskEndpoint endpoint, List<String>... parameters) {
    List<String> allowed = Stream.of(parameters).flatMap(Collection::stream).toList();
    return new Route(
        method,
        path,
        request -> {
          Task task = desk.authenticate(request);
          request.allowQuery(allowed);
          // A wrong parameter must be refused before it costs budget.
          Presentation.of(request);
          return endpoint.answer(task, request);
        });
  }

  private Response submit(Task task, Request request) throws IOException {
    String type = request.header("Content-Type");
    if (type != null && type.toLowerCase(Locale.ROOT).startsWith("multipart/form-data")) {
      throw new Problem(
          415,
          "unsupported-media-type",
          "Send the file's bytes as the whole body (curl --data-binary @FILE), not as a form.");
    }
    var upload =
        new AgentDesk.Upload(
            Objects.requireNonNullElse(request.query("name"), "upload"),
            type,
            request.declaredLength(),
            request.body());
    IngestOptions options = Ask.options(request);
    String key = Ask.idempotencyKey(request);
    return Ask.async(request)
        ? accepted(desk.submitLater(task, upload, options, key))
        : Presentation.of(request).show(desk.submit(task, upload, options, key));
  }

  private Response fetch(Task task, Request request) throws IOException {
    String url = Ask.required(request.json(FetchBody.class, SMALL_BODY).url(), "url");
    IngestOptions options = Ask.options(request);
    String key = Ask.idempotencyKey(request);
    return Ask.async(request)
        ? accepted(desk.fetchLater(task, url, options, key))
        : Presentation.of(request).show(desk.fetch(task, url, options, key));
  }

  private Response accepted(String id) {
    submitted.run();
    return pending(id).with("Location", "/v1/documents/" + id);
  }

  private static Response pending(String id) {
    return Response.json(202, new Pending(id, "pending")).with("Retry-After", "1");
  }

  private Response list(Task task, Request request) {
    return Response.json(200, desk.list(task, Listing.Query.of(request)));
  }

  private Response read(Task task, Request request) throws IOException {
    String id = request.pathPart("id");
    return store.submissions().pending(task.context(), id)
        ? pending(id)
        : Presentation.of(request).show(desk.read(task, id));
  }

  private Response fields(Task task, Request request) throws IOException {
    if (request.query("profile") == null && task.boundary().profile() == null) {
      throw Problem.badRequest(
          "Name the fields to extract: add profile=invoice, or another profile.");
    }
    return Presentation.of(request)
        .show(desk.extractFields(task, request.pathPart("id"), Ask.options(request)));
  }

  private Response scan(Task task, Request request) throws IOException {
    return Response.json(
        200,
        desk.scan(task, Ask.required(request.json(ScanBody.class, MAX_SCAN_BODY).text(), "text")));
  }

  private Response provenance(Task task, Request request) throws IOException {
    String value = Ask.required(request.json(ProvenanceBody.class, SMALL_BODY).value(), "value");
    return Response.json(200, store.provenance().of(task.context(), value));
  }
}
