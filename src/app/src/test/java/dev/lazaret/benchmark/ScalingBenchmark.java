package dev.lazaret.benchmark;

import dev.lazaret.testing.Serve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What ten times the input costs in a warm, reused sandbox, where start-up cannot hide it. */
final class ScalingBenchmark {
  private record Dimension(String name, String file, int small, IntFunction<byte[]> input) {}

  private ScalingBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory("lazaret-benchmark");
    try (Serve service = Stopwatch.service(folder, "none")) {
      String token = service.token();
      for (Dimension dimension :
          List.of(
              new Dimension("PDF pages", "a.pdf", 50, Inputs::pdf),
              new Dimension("XLSX rows", "a.xlsx", 5_000, Inputs::xlsx),
              new Dimension("CSV rows", "a.csv", 10_000, Inputs::csv),
              new Dimension("text paragraphs", "a.txt", 5_000, Inputs::text),
              new Dimension("HTML paragraphs", "a.html", 2_000, count -> Inputs.html(count, 100)),
              new Dimension("CSS rules", "a.html", 4_000, count -> Inputs.html(500, count)),
              new Dimension("zip members", "a.zip", 50, Inputs::zip))) {
        List<Double> times =
            Stream.of(10, 1)
                .map(factor -> dimension.input().apply(factor * dimension.small()))
                .map(
                    file ->
                        Stopwatch.median(
                            IntStream.range(0, 3)
                                .mapToObj(
                                    round ->
                                        Stopwatch.seconds(
                                            () ->
                                                Stopwatch.submit(
                                                    service,
                                                    token,
                                                    "isolation=task&name=" + dimension.file(),
                                                    file)))
                                .toList()))
                .toList();
        System.out.printf(
            "%,d %s: %.2f s; ten times as many: %.2f s, ratio %.1f%n",
            dimension.small(),
            dimension.name(),
            times.get(1),
            times.get(0),
            times.get(0) / times.get(1));
      }
    } finally {
      org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
