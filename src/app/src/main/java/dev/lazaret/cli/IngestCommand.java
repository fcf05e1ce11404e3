package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.app.Application;
import dev.lazaret.client.RemoteAgentApi;
import dev.lazaret.console.evidence.Report;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.error.UsageException;
import dev.lazaret.intake.LocalSource;
import dev.lazaret.intake.LocalSources;
import dev.lazaret.load.MemoryBudget;
import dev.lazaret.pipeline.Handling;
import dev.lazaret.pipeline.StepTimes;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.sandbox.SandboxSettings;
import dev.lazaret.settings.Limits;
import dev.lazaret.store.Documents;
import dev.lazaret.wire.Spools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ingest",
    description = "Reads files, folders and URLs, and prints sanitized documents.")
final class IngestCommand extends BaseCommand {
  private static final Context USER = Context.local("cli");
  private static final int REMOTE_AT_ONCE = 4;

  /** A result of more bytes than this waits in the store, and not in memory. */
  private static final int LARGEST_KEPT_RESULT = 512 << 10;

  @Mixin private PipelineOptions pipelineOptions;
  @Mixin private ReadingOptions reading;
  @Mixin private ServerOptions server;

  @Option(
      names = "--format",
      paramLabel = "markdown|json",
      description = "Fenced text for a prompt, or one JSON document a line. Default: markdown.")
  private DocumentPrinter.Format format = DocumentPrinter.Format.MARKDOWN;

  @Option(
      names = "--timings",
      description = "Print the time spent in each step, summed over threads.")
  private boolean timings;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also writes one HTML file that shows what was removed, where and why.")
  private @Nullable Path reportFile;

  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      description = "A file, a folder, an http(s) URL, or - for standard input.")
  private List<String> arguments;

  @Override
  public Integer call() throws IOException {
    IngestOptions options = reading.options();
    List<LocalSource> sources = LocalSources.of(arguments, this::warn);
    var printer = new DocumentPrinter(format, out(), err());
    Optional<RemoteAgentApi> remote = server.remote(spec);
    if (remote.isPresent() && reportFile != null) {
      throw new UsageException(
          "--report needs the evidence, which a server gives to no task. Use that server's console, or leave out --server.");
    }
    if (remote.isPresent()) {
      var sender = new RemoteIngest(remote.get(), options, Limits.from(pipelineOptions.settings()));
      OrderedExecutor.run(
          sources, REMOTE_AT_ONCE, IngestCommand::size, sender::ingest, printer::print);
      return printer.status();
    }
    var usage =
        SandboxFactory.Usage.call(
            sources.size(), options.isolation() == IngestOptions.Isolation.TASK);
    try (Report report = reportFile == null ? null : new Report(reportFile);
        Application application = pipelineOptions.open(usage, err())) {
      Handling handling = application.pipeline().localHandling(options);
      // There is one more thread than workers, so that no worker idles while the host finishes a
      // document.
      int threads = SandboxSettings.from(application.settings()).workers() + 1;
      OrderedExecutor.run(
          sources,
          threads,
          source -> 0,
          source -> ingestForLater(source, application, handling),
          result -> {
            try (var unused = MemoryBudget.HEAP.open()) {
              Document document = result.get();
              printer.print(document);
              if (report != null) {
                report.add(document);
              }
            }
          });
      if (report != null) {
        report.write(application.standaloneView(), Actor.local());
      }
      if (timings) {
        StepTimes times = application.pipeline().times();
        times
            .steps()
            .forEach(
                step -> err().printf(Locale.ROOT, "  %-18s %7.2f s%n", step, times.seconds(step)));
      }
    }
    return printer.status();
  }

  private static long size(LocalSource source) {
    return source instanceof LocalSource.File file ? file.path().toFile().length() : 1 << 20;
  }

  /** A large result waits for its turn in the store, so that it holds no memory meanwhile. */
  private static Supplier<Document> ingestForLater(
      LocalSource source, Application application, Handling handling) {
    try (var share = MemoryBudget.HEAP.open()) {
      Document document = ingest(source, application, handling);
      if (share.bytes() <= LARGEST_KEPT_RESULT) {
        return () -> document;
      }
      String id = document.id();
      int revision = document.revision();
      return () ->
          application
              .store()
              .documents()
              .forListener(id, revision)
              .orElseThrow(() -> Documents.unknown(id));
    }
  }

  private static Document ingest(LocalSource source, Application application, Handling handling) {
    try (var unused = Spools.open()) {
      return source instanceof LocalSource.Bytes bytes
          ? application.pipeline().ingest(bytes.arrive(USER, application.limits()), handling)
          : application
              .pipeline()
              .fetch(Arrival.toFetch(source.name(), USER), FetchScope.typedBy(USER), handling);
    }
  }
}
