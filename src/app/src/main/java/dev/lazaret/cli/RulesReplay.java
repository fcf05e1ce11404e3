package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.app.Application;
import dev.lazaret.error.UsageException;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.injection.Pack;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Replay;
import dev.lazaret.policy.PackFiles;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.Settings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description =
        "Shows which stored documents other rules would treat differently. It changes nothing.")
final class RulesReplay extends BaseCommand {
  @Mixin private HomeOption home;

  @Option(
      names = "--pack",
      paramLabel = "FILE",
      description =
          "Try this pack as if it were installed, and compare with the installed rules. Without it, the installed rules are compared with the stored results.")
  private List<Path> drafts = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only what arrived from this day or time on.")
  private @Nullable Instant since;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Only the newest N arrivals. Default: all.")
  private int limit = Integer.MAX_VALUE;

  @Option(names = "--json", description = "One change a line, as JSON.")
  private boolean json;

  @Mixin private SandboxOption sandbox;

  @Override
  public Integer call() {
    if (limit < 1) {
      throw new UsageException("--limit must be 1 or more.");
    }
    Settings settings = home.settings();
    List<Pack> packs = drafts.stream().map(PackFiles::read).toList();
    // A replay parses nothing, so it starts no worker and asks no scanner.
    var options =
        new Application.Options(
            sandbox.kind(), SandboxFactory.Usage.call(0, false), "none", List.of(), this::warn);
    try (var application = new Application(settings, options)) {
      Neutraliser draft = PackFiles.load(settings, packs, application.rules().models());
      Replay.Result result =
          new Replay(application.pipeline(), application.store())
              .run(
                  new Replay.Scope(limit, since),
                  packs.isEmpty() ? null : application.rules().get(),
                  draft,
                  Actor.local(),
                  new ProgressBar(err(), System.console() != null)::show);
      for (Replay.Change change : result.changes()) {
        out().println(json ? Json.write(change) : Terminal.escape(line(change)));
      }
      err().println(summary(result));
    }
    return ExitStatus.DELIVERED;
  }

  private static String line(Replay.Change change) {
    String rules =
        Stream.concat(
                change.gained().stream().map(rule -> "+" + rule),
                change.lost().stream().map(rule -> "-" + rule))
            .collect(Collectors.joining(" "));
    return String.format(
        Locale.ROOT,
        "%s  %-11s -> %-11s  %s  %s",
        change.document(),
        change.before().code(),
        change.after().code(),
        rules,
        Objects.requireNonNullElse(change.name(), ""));
  }

  private static String summary(Replay.Result result) {
    if (result.documents() + result.expired() == 0) {
      return "Nothing is stored for that period. Ingest some documents, or check --since and the home.";
    }
    long changed = result.verdictsChanged();
    return "Documents replayed: %s. Another verdict: %s. Only other passages: %s."
            .formatted(result.documents(), changed, result.changes().size() - changed)
        + (result.expired() == 0
            ? ""
            : " Skipped, since their evidence has expired: " + result.expired() + ".");
  }
}
