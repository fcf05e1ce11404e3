package dev.lazaret.api;

import dev.lazaret.access.Task;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import dev.lazaret.search.DocumentSearch;
import dev.lazaret.search.SearchResult;
import dev.lazaret.store.Store;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes that take a task's token. */
public record AgentRoutes(AgentService agents, Store store, Runnable submitted) {
  private static final int SMALL_BODY = 64 << 10;

  /**
   * Longer text must be uploaded as a document, which waits for memory and is stored with evidence.
   */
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
        route("GET", "/v1/task", (task, request) -> Response.json(200, agents.describe(task))),
        route(
            "POST",
            "/v1/documents",
            this::submit,
            RequestOptions.READING,
            RequestOptions.SHOWING,
            List.of("name", "async")),
        route(
            "POST",
            "/v1/fetch",
            this::fetch,
            RequestOptions.READING,
            RequestOptions.SHOWING,
            List.of("async")),
        route("GET", "/v1/documents", this::list, DocumentListing.PARAMETERS),
        route(
            "GET",
            "/v1/documents/{id}",
            this::read,
            RequestOptions.SHOWING,
            List.of("page", "section")),
        route("GET", "/v1/documents/{id}/search", this::search, List.of("q", "limit", "format")),
        route(
            "POST",
            "/v1/documents/{id}/fields",
            this::fields,
            RequestOptions.READING,
            RequestOptions.SHOWING),
        route("POST", "/v1/scan", this::scan),
        route("POST", "/v1/verify", this::verify),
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
          Task task = agents.authenticate(request);
          request.allowQuery(allowed);
          // A wrong parameter must be refused before it costs budget.
          OutputOptions.of(request);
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
        new AgentService.Upload(
            Objects.requireNonNullElse(request.query("name"), "upload"),
            type,
            request.declaredLength(),
            request.body());
    IngestOptions options = RequestOptions.options(request);
    String key = RequestOptions.idempotencyKey(request);
    return RequestOptions.async(request)
        ? accepted(agents.submitLater(task, upload, options, key))
        : OutputOptions.of(request).show(agents.submit(task, upload, options, key));
  }

  private Response fetch(Task task, Request request) throws IOException {
    String url = RequestOptions.required(request.json(FetchBody.class, SMALL_BODY).url(), "url");
    IngestOptions options = RequestOptions.options(request);
    String key = RequestOptions.idempotencyKey(request);
    return RequestOptions.async(request)
        ? accepted(agents.fetchLater(task, url, options, key))
        : OutputOptions.of(request).show(agents.fetch(task, url, options, key));
  }

  private Response accepted(String id) {
    submitted.run();
    return pending(id).with("Location", "/v1/documents/" + id);
  }

  private static Response pending(String id) {
    return Response.json(202, new Pending(id, "pending")).with("Retry-After", "1");
  }

  private Response list(Task task, Request request) {
    return Response.json(200, agents.list(task, DocumentListing.Query.of(request)));
  }

  private Response read(Task task, Request request) throws IOException {
    String id = request.pathPart("id");
    return store.submissions().pending(task.context(), id)
        ? pending(id)
        : OutputOptions.of(request).show(agents.read(task, id));
  }

  private Response search(Task task, Request request) throws IOException {
    String id = request.pathPart("id");
    String query = request.query("q");
    if (query == null) {
      throw Problem.badRequest("Name the words to search for: add q=WORDS.");
    }
    int limit = RequestOptions.number(request, "limit", 1, DocumentSearch.DEFAULT_LIMIT);
    if (store.submissions().pending(task.context(), id)) {
      return pending(id);
    }
    SearchResult found = agents.search(task, id, query, limit);
    return OutputOptions.of(request).markdown()
        ? Response.text(200, "text/markdown", found.content())
        : Response.json(200, found);
  }

  private Response fields(Task task, Request request) throws IOException {
    if (request.query("profile") == null && task.boundary().profile() == null) {
      throw Problem.badRequest(
          "Name the fields to extract: add profile=invoice, or another profile.");
    }
    return OutputOptions.of(request)
        .show(agents.extractFields(task, request.pathPart("id"), RequestOptions.options(request)));
  }

  private Response scan(Task task, Request request) throws IOException {
    return Response.json(
        200,
        agents.scan(
            task,
            RequestOptions.required(request.json(ScanBody.class, MAX_SCAN_BODY).text(), "text")));
  }

  private Response verify(Task task, Request request) throws IOException {
    String text =
        RequestOptions.required(request.json(ScanBody.class, MAX_SCAN_BODY).text(), "text");
    return Response.json(200, agents.verify(task, text));
  }

  private Response provenance(Task task, Request request) throws IOException {
    String value =
        RequestOptions.required(request.json(ProvenanceBody.class, SMALL_BODY).value(), "value");
    return Response.json(200, store.provenance().of(task.context(), value));
  }
}
