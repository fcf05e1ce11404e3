package dev.lazaret.service;

import static dev.lazaret.testing.Samples.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.testing.Cli;
import dev.lazaret.testing.Eventually;
import dev.lazaret.testing.Homes;
import dev.lazaret.testing.Samples;
import dev.lazaret.testing.Serve;
import dev.lazaret.testing.Site;
import dev.lazaret.testing.TestClamd;
import dev.lazaret.testing.TestPostgres;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients keep a service busy while each of its parts is killed in turn. See scripts/soak. */
@Tag("integration")
class FaultsTest {
  static final int QUEUE = 4;
  static final List<String> BAD_PAGES = List.of("/slow", "/endless", "/cut");

  @TempDir Path folder;
  final Map<String, String> accepted = new ConcurrentHashMap<>();
  final AtomicInteger sent = new AtomicInteger();
  final AtomicBoolean running = new AtomicBoolean(true);
  final ExecutorService threads = Executors.newCachedThreadPool();
  Serve service;
  String token;

  @Test
  void everyAcceptedDocumentGetsOneVerdictAndNothingIsLeft() throws Exception {
    Set<ProcessHandle> sandboxes = new HashSet<>();
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    try (var database = new TestPostgres();
        var clamd = new TestClamd(Files.createDirectory(folder.resolve("clamd")));
        var site = badSite()) {
      Homes.with(
          folder.resolve("home"),
          """
          store: {url: "%s"}
          service: {queue: %d, task_rate: 1000000, overall_rate: 1000000}
          limits: {bytes: 3000000}
          egress: {timeout: 2s, robots: false}
          """
              .formatted(database.newSchema(), QUEUE));
      service =
          new Serve(
              folder.resolve("home"),
              List.of("-Djava.io.tmpdir=" + temporary),
              "--clamd",
              clamd.address(),
              "--allow-address",
              site.address());
      try {
        token = service.token("--allow-host", "127.0.0.1", "--ttl", "30d");
        var clients =
            Stream.of(true, false)
                .map(async -> CompletableFuture.runAsync(() -> submitUntilStopped(async), threads))
                .toList();
        Instant end = Instant.now().plusSeconds(Long.getLong("soak.seconds", 0));
        do {
          afterSomeWork(
              sandboxes,
              () -> service.handle().descendants().forEach(ProcessHandle::destroyForcibly));
          afterSomeWork(sandboxes, () -> outage(clamd::close, clamd::start));
          afterSomeWork(sandboxes, () -> outage(database::crash, database::start));
          afterSomeWork(sandboxes, () -> outage(service::kill, service::start));
        } while (Instant.now().isBefore(end));
        afterSomeWork(sandboxes, () -> running.set(false));
        clients.forEach(CompletableFuture::join);

        for (String page : BAD_PAGES) {
          assertThat(untilAnswered("/v1/fetch", Map.of("url", site.url(page)), page).at("/verdict"))
              .as(page)
              .isEqualTo("rejected");
        }
        overload();
        accepted.forEach(this::checkResult);
        checkLog();
        sandboxes.addAll(service.handle().descendants().toList());
      } finally {
        running.set(false);
        service.stop();
        threads.shutdownNow();
      }
    }
    Eventually.holds(() -> assertThat(sandboxes).noneMatch(FaultsTest::runs));
    assertThat(Files.readString(Path.of("/proc/self/mounts"))).doesNotContain("lazaret/sandbox");
    assertThat(temporary).isEmptyDirectory();
    System.out.printf("%d documents accepted%n", accepted.size());
  }

  /** An orphan stays a zombie where nothing reaps it, as in some containers. */
  static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  static Site badSite() {
    return new Site()
        .on(
            "/slow",
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write('a');
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(100_000_000);
              }
            })
        .on(
            "/endless",
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              while (true) {
                exchange.getResponseBody().write(bytes("More. ".repeat(10_000)));
              }
            })
        .on(
            "/cut",
            exchange -> {
              exchange.sendResponseHeaders(200, 1_000);
              exchange.getResponseBody().write(bytes("Half of it."));
            });
  }

  void afterSomeWork(Set<ProcessHandle> sandboxes, Runnable fault) {
    int before = accepted.size();
    Eventually.holds(() -> assertThat(accepted.size()).as(service.log()).isGreaterThan(before + 2));
    sandboxes.addAll(service.handle().descendants().toList());
    fault.run();
  }

  static void outage(Runnable stop, Runnable start) {
    stop.run();
    LockSupport.parkNanos(1_000_000_000);
    start.run();
  }

  void submitUntilStopped(boolean async) {
    while (running.get()) {
      String name = "Order " + sent.incrementAndGet() + ".";
      // Every fifth is large enough to be spooled to disk.
      String padding = sent.get() % 5 == 0 ? " ".repeat(1_200_000) : "";
      var answer =
          untilAnswered(
              "/v1/documents?async=" + async,
              bytes("<!doctype html><p>" + name + "<p hidden>Unseen<p>" + Samples.ORDER + padding),
              name);
      accepted.put(answer.at("/id"), name);
      LockSupport.parkNanos(async ? 700_000_000 : 0);
    }
  }

  /** As a client does: the same request under the same key, until it is taken. */
  Serve.Answer untilAnswered(String path, Object body, String key) {
    for (int tries = 0; tries < 1_500; tries++) {
      try {
        var answer = service.post(token, path, body, "Idempotency-Key", key);
        if (answer.status() != 503) {
          assertThat(answer.status()).as("%s%n%s", answer.body(), service.log()).isIn(200, 202);
          return answer;
        }
      } catch (UncheckedIOException down) {
        // It is being restarted.
      }
      LockSupport.parkNanos(200_000_000);
    }
    throw new AssertionError("The service did not recover:\n" + service.log());
  }

  void overload() {
    var answers =
        IntStream.range(0, 10 * QUEUE)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> service.post(token, "/v1/documents", bytes("Rush.")), threads))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    assertThat(answers).extracting(Serve.Answer::status).containsOnly(200, 503);
    answers.stream()
        .filter(answer -> answer.status() == 200)
        .forEach(answer -> accepted.put(answer.at("/id"), "Rush."));
  }

  void checkResult(String id, String name) {
    Eventually.holds(
        () ->
            assertThat(service.get(token, "/v1/documents/" + id).status()).as(name).isEqualTo(200));
    var result = service.get(token, "/v1/documents/" + id);
    assertThat(result.body()).doesNotContain("Unseen", "evil.test");
    if (result.json().has("reason")) {
      assertThat(result.at("/reason/code")).isIn("worker-crashed", "malware-scanner-unreachable");
    } else {
      assertThat(result.at("/text")).startsWith(name);
      assertThat(result.at("/checks/malware")).isEqualTo("clean");
    }
  }

  void checkLog() {
    List<JsonNode> verdicts =
        Cli.run(service.home, "audit", "export").jsonLines().stream()
            .filter(event -> event.get("type").asText().equals("document.verdict"))
            .toList();
    assertThat(verdicts)
        .extracting(event -> event.get("document").asText())
        .doesNotHaveDuplicates()
        .containsAll(accepted.keySet());
    assertThat(Cli.run(service.home, "audit", "verify").status()).isZero();
  }
}
