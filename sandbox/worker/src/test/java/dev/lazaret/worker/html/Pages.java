package dev.lazaret.worker.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Readings;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads small pages in tests. */
final class Pages {
  private Pages() {}

  static Reply.Reading read(String body) {
    return read(body, ReadOptions.DEFAULT);
  }

  static Reply.Reading read(String body, ReadOptions options) {
    return Readings.read(
        new HtmlReader(), Format.HTML, ("<!doctype html>" + body).getBytes(UTF_8), options);
  }

  static ReadOptions including(Extra extra) {
    return new ReadOptions(Set.of(extra), false, false, List.of());
  }

  /** Reads a page as if it had been fetched from example.com, which also has these sheets. */
  static Reply.Reading fetch(String body, Map<String, String> sheets) {
    var job =
        new Job(
            "page",
            "text/html",
            "https://example.com/shop/page",
            ReadOptions.DEFAULT,
            Readings.job("page", ReadOptions.DEFAULT).allowance());
    PageResources source =
        request ->
            Optional.ofNullable(sheets.get(request.url()))
                .map(
                    css ->
                        PageResources.Response.ok(
                            request.url(), "text/css", OutsideBytes.of(css.getBytes(UTF_8))));
    var out = new ReadingBuilder(job);
    new HtmlReader()
        .read(
            new ReaderInput(("<!doctype html>" + body).getBytes(UTF_8), Format.HTML, job, source),
            out);
    return out.finish(Format.HTML);
  }

  static String text(String body) {
    return Readings.text(read(body));
  }

  /** The cases in a resource: a rule, or "seen", and then a page in which MARK is the text. */
  static List<Case> cases() throws IOException {
    try (InputStream in = Pages.class.getResourceAsStream("visibility-cases.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" +", 2))
          .map(parts -> new Case(parts[0], parts[1]))
          .toList();
    }
  }

  record Case(String expected, String page) {}
}
