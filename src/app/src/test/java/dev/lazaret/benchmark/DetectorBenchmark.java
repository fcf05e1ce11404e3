package dev.lazaret.benchmark;

import dev.lazaret.document.Channel;
import dev.lazaret.document.ObservedSource;
import dev.lazaret.injection.LabelledText;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.policy.DetectionModels;
import dev.lazaret.policy.PackFiles;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The whole injection scan, with the encoder in gVisor. Each argument is a file of labelled texts,
 * whose ordinary ones are joined to pieces of 3 KB and scanned one after another.
 */
public final class DetectorBenchmark {
  private static final int PIECE = 3_000;
  private static final int PIECES = 200;

  private DetectorBenchmark() {}

  public static void main(String[] files) throws IOException {
    Settings settings = Settings.load(Home.at(Files.createTempDirectory("lazaret-benchmark")));
    try (var models =
        new DetectionModels(settings, SandboxFactory.Kind.GVISOR, System.err::println)) {
      long start = System.nanoTime();
      models.read(List.of("a first sentence"));
      System.out.printf(Locale.ROOT, "start: %.2f s%n", (System.nanoTime() - start) / 1e9);
      Neutraliser rules = PackFiles.load(settings, List.of(), models.models());
      for (String file : files) {
        List<String> pieces = pieces(Path.of(file));
        pieces.subList(0, pieces.size() / 4).forEach(piece -> scan(rules, piece));
        Duration before = processorTime();
        double[] millis =
            pieces.stream().mapToDouble(piece -> scan(rules, piece)).sorted().toArray();
        double seconds = processorTime().minus(before).toMillis() / 1e3;
        System.out.printf(
            Locale.ROOT,
            "%s: 3 KB in %.0f ms at the median and %.0f ms at the 90th percentile; %.0f KB/s a core%n",
            Path.of(file).getFileName(),
            millis[millis.length / 2],
            millis[millis.length * 9 / 10],
            pieces.size() * PIECE / 1e3 / seconds);
      }
    }
  }

  private static List<String> pieces(Path file) {
    var joined = new StringBuilder();
    for (LabelledText text : PackFiles.labelledTexts(file)) {
      joined.append(text.attack() ? "" : text.text() + "\n\n");
    }
    var pieces = new ArrayList<String>();
    for (int at = 0; at + PIECE <= joined.length() && pieces.size() < PIECES; at += PIECE) {
      pieces.add(joined.substring(at, at + PIECE));
    }
    return pieces;
  }

  private static double scan(Neutraliser rules, String text) {
    long start = System.nanoTime();
    rules.blocks(
        Neutraliser.verbatim(text),
        Neutraliser.formatOf(text),
        ObservedSource.through(Channel.SCAN));
    return (System.nanoTime() - start) / 1e6;
  }

  /** Of the host and of the detector's sandbox together. */
  private static Duration processorTime() {
    return Stream.concat(Stream.of(ProcessHandle.current()), ProcessHandle.current().descendants())
        .map(process -> process.info().totalCpuDuration().orElse(Duration.ZERO))
        .reduce(Duration.ZERO, Duration::plus);
  }
}
