package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.app.Application;
import dev.lazaret.error.UsageException;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.store.Revision;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "reprocess", description = "Runs stored originals again, as new revisions.")
final class ReprocessCommand extends BaseCommand {
  @Mixin private PipelineOptions pipelineOptions;

  @Option(names = "--format", paramLabel = "markdown|json", description = "Default: json.")
  private DocumentPrinter.Format format = DocumentPrinter.Format.JSON;

  @Parameters(
      arity = "1..*",
      paramLabel = "ID",
      description = "A document; an attachment stands for its whole mail or archive.")
  private List<String> ids;

  @Override
  public Integer call() {
    var printer = new DocumentPrinter(format, out(), err());
    boolean missed = false;
    try (Application application =
        pipelineOptions.open(SandboxFactory.Usage.call(ids.size(), false), err())) {
      for (String id : ids) {
        try {
          printer.print(
              application.reprocessing().run(id, Revision.Cause.REPROCESS, Actor.local()));
        } catch (UsageException e) {
          warn(String.valueOf(e.getMessage()));
          missed = true;
        }
      }
    }
    return missed ? ExitStatus.USAGE_ERROR : printer.status();
  }
}
