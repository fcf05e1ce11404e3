package dev.lazaret.cli;

import dev.lazaret.client.RemoteAgentApi;
import dev.lazaret.error.UsageException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that send the work to a running service. */
final class ServerOptions {
  private static final List<String> LOCAL_ONLY =
      List.of(
          "--clamd",
          "--allow-address",
          "--sandbox",
          "--allow-host",
          "--allow-url",
          "--mailbox",
          "--tool",
          "--bind",
          "--recipient",
          "--report",
          "--timings");

  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "Use this running service, with the task token in LAZARET_TOKEN.")
  private @Nullable URI server;

  @Mixin private TokenOption token;

  /** The service, if one was named. An option that it would not obey is refused. */
  Optional<RemoteAgentApi> remote(CommandSpec command) throws IOException {
    if (server == null) {
      if (token.given()) {
        throw new UsageException("--token-file needs --server.");
      }
      return Optional.empty();
    }
    for (String option : LOCAL_ONLY) {
      if (command.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new UsageException(
            option
                + " has no effect with --server: the service and the task decide that. Leave it out.");
      }
    }
    return Optional.of(new RemoteAgentApi(server, token.read()));
  }
}
