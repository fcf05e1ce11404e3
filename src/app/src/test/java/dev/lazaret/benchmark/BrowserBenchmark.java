package dev.lazaret.benchmark;

import static dev.lazaret.benchmark.Stopwatch.median;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.testing.Serve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An article through the service in a fresh sandbox, beside starting Chromium on it; then plain
 * HTML mail. The arguments are the number of rounds, and a page to use in place of our own.
 */
final class BrowserBenchmark {
  /** An agent's pace: a spare sandbox is ready again by the next request. */
  private static final long PAUSE_MILLIS = 2_000;

  private static final String PARAGRAPH =
      """
      <p>In week %d the harbour office counted the boats at the <a href="/quay">north quay</a> again.
      Most owners had doubled their lines before the frost, and the crane worked <em>by appointment</em>
      only. The dredger is expected in spring, when the inner basin will be closed for nine days, and
      the fees for visitors will stay as they were last year.</p>
      """;

  private static final String ARTICLE =
      """
      <!doctype html><html lang="en"><meta charset="utf-8"><title>The harbour in winter</title>
      <style>
      body { margin: 0; font: 18px/1.6 Georgia, serif; color: #222 }
      header { position: sticky; top: 0; display: flex; gap: 2em; padding: 1em; background: #eef }
      main { display: grid; grid-template-columns: 42em 1fr; gap: 3em; padding: 2em }
      aside { border: 1px solid #ccc; border-radius: 8px; padding: 1em; align-self: start }
      .skip { position: absolute; left: -9999px }
      </style>
      <a class="skip" href="#text">Skip to the text</a>
      <header><b>Harbour news</b><a href="/tides">Tides</a><a href="/berths">Berths</a></header>
      <main id="text"><article><h1>The harbour in winter</h1>%s</article>
      <aside><h2>Most read</h2><ul><li>Fuel prices<li>New moorings</ul></aside></main>
      <footer>Example Chandlers, <span id="year"></span></footer>
      <script>year.textContent = new Date().getFullYear()</script>
      """;

  private static final String MAIL =
      """
      From: ann@example.com
      Subject: The harbour in winter
      MIME-Version: 1.0
      Content-Type: text/html; charset=utf-8

      <html><body><div style="font-family: Arial; color: #222">%s</div></body></html>
      """;

  private BrowserBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 15;
    String page =
        arguments.length > 1
            ? Files.readString(Path.of(arguments[1]))
            : ARTICLE.formatted(paragraphs(16));
    Path folder = Files.createTempDirectory("lazaret-benchmark");
    try (Serve service = Stopwatch.service(folder, "none")) {
      Path file = Files.writeString(folder.resolve("article.html"), page);
      String token = service.token();
      // These warm the host, which a running service is.
      String mail = MAIL.formatted(paragraphs(3));
      IntStream.range(0, 10 * rounds)
          .forEach(warm -> Stopwatch.submit(service, token, "isolation=task", unique(mail)));
      submit(service, token, "article.html", page);
      Stopwatch.run(chromium(folder, file));

      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      List<Double> work = new ArrayList<>();
      List<Double> mails = new ArrayList<>();
      for (int round = 0; round < rounds; round++) {
        Thread.sleep(PAUSE_MILLIS);
        double before = machineSeconds();
        ours.add(submit(service, token, "article.html", page));
        Thread.sleep(PAUSE_MILLIS);
        work.add(machineSeconds() - before);
        theirs.add(Stopwatch.seconds(() -> Stopwatch.run(chromium(folder, file))));
        mails.add(submit(service, token, "mail.eml", mail));
      }
      System.out.printf(
          """
          An article through the service, fresh sandbox: %.2f s, chromium --dump-dom %.2f s, ratio %.2f
          Its processor time, with the host's and the next sandbox's start: %.2f s
          Its sandbox's peak memory: %d MB
          Plain HTML mail through the service, fresh sandbox: %.0f ms
          """,
          median(ours),
          median(theirs),
          median(ours) / median(theirs),
          median(work),
          peakMegabytes(service, () -> submit(service, token, "article.html", page)),
          1e3 * median(mails));
    } finally {
      org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static String paragraphs(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(PARAGRAPH::formatted)
        .collect(Collectors.joining());
  }

  /** Other bytes each time, so that nothing can answer from a cache. */
  private static byte[] unique(String markup) {
    return (markup + "<!-- " + UUID.randomUUID() + " -->").getBytes(UTF_8);
  }

  private static double submit(Serve service, String token, String name, String markup) {
    return Stopwatch.submit(service, token, "name=" + name, unique(markup));
  }

  /** It can reach no address, as a saved page may name real hosts. */
  private static List<String> chromium(Path folder, Path page) {
    return List.of(
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--user-data-dir=" + folder.resolve("profile"),
        "--dump-dom",
        page.toUri().toString());
  }

  /** The whole machine's work: a killed sandbox's processes are counted to no parent. */
  private static double machineSeconds() throws IOException {
    String[] ticks = Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +");
    return IntStream.of(1, 2, 3, 6, 7).mapToLong(field -> Long.parseLong(ticks[field])).sum() / 1e2;
  }

  private static long peakMegabytes(Serve service, Runnable request) throws InterruptedException {
    var answer = CompletableFuture.runAsync(request);
    long peak = 0;
    while (!answer.isDone()) {
      peak = Math.max(peak, MemoryBenchmark.largestSandbox(service.handle()));
      Thread.sleep(20);
    }
    answer.join();
    return peak;
  }
}
