package dev.lazaret.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.TextPage;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import dev.lazaret.search.Excerpt;
import dev.lazaret.search.Outline;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the caller wants a document shown: as JSON or fenced Markdown, whole or a page of it. */
record OutputOptions(boolean markdown, boolean paged, Excerpt.Selection selection) {
  private record Paged(
      @JsonUnwrapped Document document,
      TextPage page,
      @Nullable Integer pages,
      @Nullable List<Outline.Section> outline) {}

  static OutputOptions of(Request request) {
    return new OutputOptions(
        RequestOptions.is(request, "format", "markdown", "json"),
        Stream.of("start", "length", "page", "section")
            .anyMatch(name -> request.query(name) != null),
        new Excerpt.Selection(
            RequestOptions.number(request, "start", 0, 0),
            RequestOptions.number(request, "length", 1, Integer.MAX_VALUE),
            request.query("page") == null ? null : RequestOptions.number(request, "page", 1, 1),
            request.query("section")));
  }

  Response show(Document document) {
    if (!paged) {
      return markdown ? fenced(document, "") : Response.json(200, document);
    }
    var excerpt = new Excerpt(document, selection);
    TextPage page = excerpt.part();
    String more =
        page.next() == null ? "" : "The text goes on. Ask again with start=" + page.next() + ".\n";
    return markdown
        ? fenced(excerpt.inert(), excerpt.position() + more)
        : Response.json(
            200, new Paged(page.exact(document), page, excerpt.pages(), excerpt.sections()));
  }

  private static Response fenced(Document document, String hint) {
    return Response.of(
        200,
        "text/markdown; charset=utf-8",
        out -> {
          var writer = new OutputStreamWriter(out, StandardCharsets.UTF_8);
          Fence.write(document, writer);
          writer.append(hint).flush();
        });
  }
}
