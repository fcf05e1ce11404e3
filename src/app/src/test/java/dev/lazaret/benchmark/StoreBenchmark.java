package dev.lazaret.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Boundary;
import dev.lazaret.access.Issued;
import dev.lazaret.access.Task;
import dev.lazaret.access.TaskRequest;
import dev.lazaret.document.Context;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.store.Catalogue;
import dev.lazaret.store.Sample;
import dev.lazaret.store.Store;
import dev.lazaret.store.StoreSettings;
import dev.lazaret.testing.Homes;
import dev.lazaret.testing.TestPostgres;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the store costs for a document, with some documents stored and with ten times as many.
 * Arguments: that first number (1000), and "sqlite" or "postgresql" for one database alone.
 */
public final class StoreBenchmark {
  private static final int ORIGINAL_BYTES = 50_000;
  private static final int MEASURED = 400;
  private static final int WRITERS = 4;

  private final Store store;
  private final Issued<Task> issued;
  private final List<String> ids = Collections.synchronizedList(new ArrayList<>());

  private StoreBenchmark(Store store) {
    this.store = store;
    issued =
        store
            .tasks()
            .create(
                new TaskRequest(
                    "ann", "buyer", "Benchmark", TimeSpan.parse("1d"), Boundary.NARROWEST),
                Actor.local());
  }

  public static void main(String[] arguments) throws Exception {
    int documents = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1_000;
    Path folder = Files.createTempDirectory("lazaret-benchmark-");
    try {
      if (!List.of(arguments).contains("postgresql")) {
        System.out.println("SQLite");
        run(Homes.with(folder.resolve("sqlite"), ""), documents, null);
      }
      if (!List.of(arguments).contains("sqlite")) {
        System.out.println("PostgreSQL, default settings");
        try (var server = new TestPostgres()) {
          run(
              Homes.with(
                  folder.resolve("postgresql"), "store: {url: '" + server.newSchema() + "'}"),
              documents,
              server);
        }
      }
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private static void run(Settings settings, int documents, TestPostgres server) throws Exception {
    try (Store store = Store.open(settings)) {
      var benchmark = new StoreBenchmark(store);
      for (int size : List.of(documents, 10 * documents)) {
        int missing = size - benchmark.ids.size();
        double seconds = Stopwatch.seconds(() -> benchmark.fill(missing));
        System.out.printf(
            "  %,d documents stored, at %.0f a second by %d threads%n",
            size, missing / seconds, WRITERS);
        benchmark.measure(server);
        time("open the store", 9, server, i -> Store.open(settings).close());
      }
      if (server != null) {
        benchmark.weigh(StoreSettings.from(settings).url());
      }
    }
  }

  private void fill(int documents) {
    IntStream.range(0, WRITERS)
        .mapToObj(
            writer ->
                CompletableFuture.runAsync(
                    () -> IntStream.range(0, (documents + writer) / WRITERS).forEach(i -> accept()),
                    work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** Every call to the store that a message or an upload with a key makes. */
  private void accept() {
    Task task = store.tasks().authenticate(issued.token()).orElseThrow();
    String key = UUID.randomUUID().toString();
    byte[] original = new byte[ORIGINAL_BYTES];
    ThreadLocalRandom.current().nextBytes(original);
    String addresses =
        IntStream.range(0, 10)
            .mapToObj(i -> i + key + "@example.com")
            .collect(Collectors.joining(" "));
    Sample sample =
        Sample.of(
                "quotation.eml",
                "We offer ten crates at the agreed price. ".repeat(90)
                    + addresses
                    + " ann@example.com")
            .hiding("A preview line")
            .bytes(OutsideBytes.of(original));
    assertThat(store.documents().byKey(task.context(), key)).isEmpty();
    assertThat(store.tasks().spend(task, 1, ORIGINAL_BYTES)).isTrue();
    assertThat(store.documents().byKey(task.context(), key)).isEmpty();
    assertThat(store.decisions().released(sample.sha256())).isFalse();
    store.suppliers().all();
    ids.add(sample.record(store, sample.arrival(task.context()).withKey(key)).id());
  }

  private void measure(TestPostgres server) throws IOException {
    Context reader = issued.value().context();
    int stored = ids.size();
    time("accept and record", MEASURED, server, i -> accept());
    time(
        "read",
        MEASURED,
        server,
        i -> store.documents().read(reader, ids.get(i * stored / MEASURED)).orElseThrow());
    time(
        "list 50",
        100,
        server,
        i ->
            assertThat(
                    store.catalogue().forTask(reader, Catalogue.TaskFilter.ALL, null, 50).items())
                .hasSize(50));
    time(
        "provenance, unseen",
        100,
        server,
        i -> assertThat(store.provenance().of(reader, i + "@example.com").external()).isFalse());
    time(
        "provenance, in all",
        100,
        server,
        i -> assertThat(store.provenance().of(reader, "ann@example.com").external()).isTrue());
    time("verify the log", 1, server, i -> assertThat(store.heads().verify().faults()).isEmpty());
  }

  private static void time(String what, int calls, TestPostgres server, IntConsumer call)
      throws IOException {
    long serverBefore = server == null ? 0 : server.cpu().toNanos();
    long ownBefore = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    List<Double> seconds =
        IntStream.range(0, calls).mapToObj(i -> Stopwatch.seconds(() -> call.accept(i))).toList();
    long own = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - ownBefore;
    long served = server == null ? 0 : server.cpu().toNanos() - serverBefore;
    System.out.printf(
        "    %-20s %9.2f ms median %9.2f ms CPU here %9.2f ms CPU in the server%n",
        what, Stopwatch.median(seconds) * 1e3, own / 1e6 / calls, served / 1e6 / calls);
  }

  private void weigh(String url) throws SQLException {
    String query =
        "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables WHERE pg_total_relation_size(relid) > 100000"
            + " UNION SELECT 'write-ahead log', pg_current_wal_lsn() - '0/1000000' ORDER BY 2 DESC";
    System.out.println("  Bytes a document, with indexes");
    try (Connection connection = DriverManager.getConnection(url);
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      while (rows.next()) {
        System.out.printf("    %-20s %,9d%n", rows.getString(1), rows.getLong(2) / ids.size());
      }
    }
  }
}
