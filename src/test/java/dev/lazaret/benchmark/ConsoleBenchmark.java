package dev.lazaret.benchmark;

import dev.lazaret.access.Actor;
import dev.lazaret.console.Client;
import dev.lazaret.console.Harbour;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Finding;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.pipeline.Replay;
import dev.lazaret.store.Sample;
import dev.lazaret.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/**
 * Times the console's pages over HTTP, on a store with many documents. An argument sets their
 * number.
 */
public final class ConsoleBenchmark {
  private static final int RUNS = 15;
  private static final int REPLAYED = 2_000;

  private ConsoleBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    int documents = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100_000;
    Path home = Files.createTempDirectory("lazaret-benchmark");
    try (var harbour = new Harbour(home)) {
      fill(harbour.store, documents);
      Client reviewer = Client.signedIn(harbour, "reviewer");
      String monthAgo = LocalDate.now(ZoneOffset.UTC).minusDays(30).toString();
      System.out.printf(
          "%,d documents; %d requests each, after one to warm up%n%-58s %9s %9s%n",
          documents, RUNS, "page", "median ms", "worst ms");
      for (String path :
          List.of(
              "/documents",
              "/documents?verdict=quarantined",
              "/documents?rule=local.rule-3",
              "/documents?rule=never.fired",
              "/documents?source=supplier-7.test",
              "/documents?source=nobody.test",
              "/documents?task=none",
              "/documents?to=" + monthAgo,
              "/documents?q=order-77",
              "/documents?q=nothing+matches",
              "/documents?verdict=flagged&source=nobody.test&q=order",
              "/queue",
              "/overview",
              "/overview?range=quarter")) {
        time(reviewer, path);
      }
      long started = System.nanoTime();
      Neutraliser rules = harbour.station.rules().get();
      int replayed =
          new Replay(harbour.station)
              .run(
                  new Replay.Scope(REPLAYED, null),
                  rules,
                  rules,
                  Actor.local(),
                  (done, total) -> {})
              .documents();
      System.out.printf(
          "replay: %.0f one-sentence mails a second%n",
          replayed * 1e9 / (System.nanoTime() - started));
    } finally {
      FileUtils.deleteQuietly(home.toFile());
    }
  }

  /** Records through the store's own entrance, spread evenly over 80 days. */
  private static void fill(Store store, int documents) {
    Instant start = Instant.now().minus(Duration.ofDays(80));
    for (int n = 0; n < documents; n++) {
      Sample sample =
          Sample.of("order-" + n + ".eml", Inputs.sentence(n))
              .from("sales@supplier-" + n % 500 + ".test", "t" + n, null);
      if (n % 4 == 0) {
        sample.hiding("A preview line");
      } else if (n % 10 == 1) {
        sample.cutting("local.rule-" + n % 7, Finding.Action.REMOVED, "An order");
      } else if (n % 100 == 2) {
        sample.quarantined("risk");
      }
      Arrival now = sample.arrival(Harbour.AGENT);
      Instant received = start.plus(Duration.ofDays(80).multipliedBy(n).dividedBy(documents));
      sample.record(
          store,
          new Arrival(
              now.id(),
              Channel.MAIL,
              now.name(),
              null,
              now.content(),
              now.context(),
              received,
              null,
              null,
              null,
              null));
      if (n % 10_000 == 0) {
        System.err.printf("stored %,d of %,d%n", n, documents);
      }
    }
  }

  private static void time(Client client, String path) {
    double[] millis =
        IntStream.rangeClosed(0, RUNS)
            .mapToDouble(
                run -> {
                  long started = System.nanoTime();
                  int status = client.get(path).status();
                  if (status != 200) {
                    throw new IllegalStateException(path + " answered " + status);
                  }
                  return (System.nanoTime() - started) / 1e6;
                })
            .toArray();
    Arrays.sort(millis, 1, millis.length);
    System.out.printf("%-58s %9.0f %9.0f%n", path, millis[1 + RUNS / 2], millis[RUNS]);
  }
}
