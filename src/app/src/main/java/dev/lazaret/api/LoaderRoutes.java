package dev.lazaret.api;

import dev.lazaret.access.Task;
import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.http.Route;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Open WebUI's external document and web loaders. */
public record LoaderRoutes(AgentService agents) {
  /** Open WebUI sends 20 at a time. */
  private static final int MAX_URLS = 100;

  private record Urls(@Nullable List<@Nullable String> urls) {}

  private record Loaded(String pageContent, Metadata metadata) {}

  /** The metadata is flat, because vector stores take no nested values. */
  private record Metadata(
      @Nullable String source,
      String origin,
      Verdict verdict,
      @Nullable String reason,
      @Nullable String title,
      @Nullable String documentId) {}

  public List<Route> routes() {
    return List.of(
        new Route("PUT", "/process", this::document),
        new Route("POST", "/process/urls", this::pages));
  }

  private Response document(Request request) throws IOException {
    Task task = agents.authenticate(request);
    request.allowQuery(RequestOptions.READING);
    var upload =
        new AgentService.Upload(
            fileName(request),
            request.header("Content-Type"),
            request.declaredLength(),
            request.body());
    Document document =
        agents.submit(
            task, upload, RequestOptions.options(request), RequestOptions.idempotencyKey(request));
    return Response.json(200, loaded(document, document.source().name()));
  }

  private static String fileName(Request request) {
    try {
      return URLDecoder.decode(
          Objects.requireNonNullElse(request.header("X-Filename"), "upload").replace("+", "%2B"),
          StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw Problem.badRequest("X-Filename must be percent-encoded.");
    }
  }

  /** An error status would drop the whole batch, so each URL reports its own refusal. */
  private Response pages(Request request) throws IOException {
    Task task = agents.authenticate(request);
    request.allowQuery(RequestOptions.READING);
    List<@Nullable String> urls =
        RequestOptions.required(request.json(Urls.class, 1 << 20).urls(), "urls");
    if (urls.size() > MAX_URLS) {
      throw Problem.badRequest("Send at most " + MAX_URLS + " URLs at a time.");
    }
    IngestOptions options = RequestOptions.options(request);
    List<Loaded> pages = new ArrayList<>();
    for (String url : urls) {
      try {
        // Each URL counts as a request, so the rate limit, the token and the budget are checked
        // again.
        Task now = pages.isEmpty() ? task : agents.authenticate(request);
        Document page = agents.fetch(now, String.valueOf(url), options, null);
        pages.add(loaded(page, page.source().name()));
      } catch (Problem problem) {
        var metadata =
            new Metadata(url, Document.EXTERNAL, Verdict.REJECTED, problem.code(), null, null);
        pages.add(new Loaded("Not fetched. " + problem.getMessage(), metadata));
      }
    }
    return Response.json(200, pages);
  }

  private static Loaded loaded(Document document, @Nullable String source) {
    Reason reason = document.reason();
    return new Loaded(
        Fence.labelled(document),
        new Metadata(
            source,
            document.origin(),
            document.verdict(),
            reason == null ? null : reason.code(),
            document.title(),
            document.id()));
  }
}
