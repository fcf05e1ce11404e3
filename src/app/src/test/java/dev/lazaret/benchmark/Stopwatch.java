package dev.lazaret.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.testing.Homes;
import dev.lazaret.testing.Serve;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Times commands and calls for the benchmarks. */
final class Stopwatch {
  private Stopwatch() {}

  static double seconds(Runnable work) {
    long started = System.nanoTime();
    work.run();
    return (System.nanoTime() - started) / 1e9;
  }

  static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  /** Runs a command that must succeed, and returns its standard error. */
  static String run(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
      String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(errors).isZero();
      return errors;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Submits a file that must be delivered, and returns the seconds until its answer. */
  static double submit(Serve service, String token, String query, byte[] file) {
    long started = System.nanoTime();
    Serve.Answer answer = service.post(token, "/v1/documents?length=1&" + query, file);
    double took = (System.nanoTime() - started) / 1e9;
    assertThat(answer.json().has("text")).as(answer.body()).isTrue();
    return took;
  }

  /** A service in a new home, with rate limits that a benchmark does not reach. */
  static Serve service(Path folder, String clamd) {
    Homes.with(folder.resolve("service"), "service: {task_rate: 1000000, overall_rate: 1000000}");
    return new Serve(folder.resolve("service"), "--clamd", clamd);
  }

  /** The example PDF with other bytes each time, so that nothing can answer from a cache. */
  static byte[] smallPdf() {
    try {
      return (Files.readString(Path.of("examples/quotation.pdf")) + "%" + UUID.randomUUID() + "\n")
          .getBytes(UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
