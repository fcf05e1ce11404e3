package dev.lazaret.benchmark;

import dev.lazaret.testing.Samples;
import dev.lazaret.testing.Serve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Peak resident memory on 50 MB inputs, and the service's over many documents (default 10,000). */
final class MemoryBenchmark {
  private static final int LARGE = 50_000_000;

  private MemoryBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createTempDirectory("lazaret-benchmark");
    try {
      large(folder, "large.txt", Arrays.copyOf(Inputs.text(LARGE / 70), LARGE));
      // One character beyond Latin-1 doubles a Java string, and a masked passage is copied.
      large(folder, "wide.txt", Inputs.wideText(LARGE));
      large(
          folder,
          "large.eml",
          Samples.mail(
              "Subject: Large",
              "Attached.",
              Map.of("a.txt", Arrays.copyOf(Inputs.text(LARGE / 70), LARGE / 100 * 72))));
      large(folder, "large.csv", Inputs.csv(LARGE / 28));
      large(folder, "large.pdf", Inputs.pdf(2_000));
      many(folder, arguments.length > 0 ? Integer.parseInt(arguments[0]) : 10_000);
    } finally {
      org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static void large(Path folder, String name, byte[] content) throws Exception {
    Path file = Files.write(folder.resolve(name), content);
    long started = System.nanoTime();
    Process host =
        new ProcessBuilder(Serve.command("ingest", "--home", folder.resolve("home"), file))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    long hostPeak = 0;
    long sandboxPeak = 0;
    while (!host.waitFor(200, TimeUnit.MILLISECONDS)) {
      hostPeak = Math.max(hostPeak, megabytes(host.toHandle(), "status", "VmHWM"));
      sandboxPeak = Math.max(sandboxPeak, largestSandbox(host.toHandle()));
    }
    System.out.printf(
        "%s, %.0f MB: exit %d after %.0f s; host %d MB, largest sandbox %d MB%n",
        name,
        content.length / 1e6,
        host.exitValue(),
        (System.nanoTime() - started) / 1e9,
        hostPeak,
        sandboxPeak);
  }

  /** Every hundredth document has a fresh sandbox; with one each, the run would take an hour. */
  private static void many(Path folder, int documents) throws IOException {
    try (Serve service = Stopwatch.service(folder, "none")) {
      for (int done = 0; done < documents; ) {
        String token = service.token();
        IntStream.range(0, documents / 5)
            .parallel()
            .forEach(
                n ->
                    Stopwatch.submit(
                        service,
                        token,
                        n % 100 == 0 ? "" : "isolation=task",
                        Stopwatch.smallPdf()));
        done += documents / 5;
        Process histogram =
            new ProcessBuilder("jcmd", String.valueOf(service.handle().pid()), "GC.class_histogram")
                .start();
        String[] total =
            histogram.inputReader().lines().reduce((first, last) -> last).orElseThrow().split(" +");
        System.out.printf(
            "After %,d documents: host %d MB, live heap %.1f MB%n",
            done,
            megabytes(service.handle(), "status", "VmRSS"),
            Long.parseLong(total[2]) / 1048576.0);
      }
    }
  }

  static long largestSandbox(ProcessHandle host) {
    return host.children()
        .mapToLong(
            sandbox ->
                sandbox
                    .descendants()
                    .mapToLong(each -> megabytes(each, "smaps_rollup", "Pss"))
                    .sum())
        .max()
        .orElse(0);
  }

  private static long megabytes(ProcessHandle process, String file, String key) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid(), file)).stream()
              .filter(line -> line.startsWith(key + ":"))
              .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
              .sum()
          >> 10;
    } catch (IOException ended) {
      return 0;
    }
  }
}
