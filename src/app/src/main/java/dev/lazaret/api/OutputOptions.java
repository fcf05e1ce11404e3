package dev.lazaret.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.TextPage;
import dev.lazaret.http.Request;
import dev.lazaret.http.Response;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;

/** How the caller wants a document shown: as JSON or fenced Markdown, whole or a page of it. */
record OutputOptions(boolean markdown, boolean paged, int start, int length) {
  private record Paged(@JsonUnwrapped Document document, TextPage page) {}

  static OutputOptions of(Request request) {
    return new OutputOptions(
        RequestOptions.is(request, "format", "markdown", "json"),
        request.query("start") != null || request.query("length") != null,
        RequestOptions.number(request, "start", 0, 0),
        RequestOptions.number(request, "length", 1, Integer.MAX_VALUE));
  }

  Response show(Document document) {
    if (!paged) {
      return markdown ? fenced(document, "") : Response.json(200, document);
    }
    TextPage page = TextPage.of(document, start, length);
    return markdown
        ? fenced(
            page.inert(document),
            page.next() == null
                ? ""
                : "The text goes on. Ask again with start=" + page.next() + ".\n")
        : Response.json(200, new Paged(page.exact(document), page));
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
