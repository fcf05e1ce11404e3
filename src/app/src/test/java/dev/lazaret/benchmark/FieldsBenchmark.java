package dev.lazaret.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.app.Application;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.pipeline.Handling;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.testing.Homes;
import dev.lazaret.testing.TestApplication;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The time that extraction adds to a document. The argument is a folder of invoices. */
final class FieldsBenchmark {
  private static final int WARM_DOCUMENTS = 120;
  private static final int TIMED_DOCUMENTS = 28;

  private FieldsBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> files;
    try (Stream<Path> all =
        Files.walk(Path.of(arguments.length > 0 ? arguments[0] : "examples/quotation.pdf"))) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    int rounds = Math.max(1, TIMED_DOCUMENTS / files.size());
    Path home = Files.createTempDirectory("lazaret-benchmark");
    try (Application application = TestApplication.open(Homes.with(home, ""), "none")) {
      Pipeline pipeline = application.pipeline();
      ingest(
          pipeline,
          files,
          IngestOptions.Isolation.TASK,
          Math.max(1, WARM_DOCUMENTS / files.size()));
      for (IngestOptions.Isolation isolation : IngestOptions.Isolation.values()) {
        double before = pipeline.times().seconds("extract-fields");
        double whole = Stopwatch.seconds(() -> ingest(pipeline, files, isolation, rounds));
        double extraction = pipeline.times().seconds("extract-fields") - before;
        int count = rounds * files.size();
        System.out.printf(
            "Isolation by %s: %.1f ms a document, of which extraction %.1f ms; it adds %.1f%%%n",
            isolation.code(),
            1e3 * whole / count,
            1e3 * extraction / count,
            100 * extraction / (whole - extraction));
      }
    } finally {
      org.apache.commons.io.FileUtils.deleteQuietly(home.toFile());
    }
  }

  private static void ingest(
      Pipeline pipeline, List<Path> files, IngestOptions.Isolation isolation, int rounds) {
    Handling handling =
        pipeline.handling(new IngestOptions(ReadOptions.DEFAULT, "invoice", false, isolation));
    for (int round = 0; round < rounds; round++) {
      for (Path file : files) {
        Document document =
            pipeline.ingest(
                Arrival.of(
                    Channel.FILE,
                    file.getFileName().toString(),
                    content(file),
                    Context.local("benchmark")),
                handling);
        assertThat(document.fields()).as("the fields of %s", file).isNotEmpty();
      }
    }
  }

  private static OutsideBytes content(Path file) {
    try {
      return OutsideBytes.of(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
