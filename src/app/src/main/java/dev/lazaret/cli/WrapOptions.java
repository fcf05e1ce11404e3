package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Boundary;
import dev.lazaret.access.Task;
import dev.lazaret.access.TaskRequest;
import dev.lazaret.app.Application;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.client.ClientContext;
import dev.lazaret.gateway.client.CredentialMask;
import dev.lazaret.gateway.client.ServerAccess;
import dev.lazaret.gateway.server.ContentCleaner;
import dev.lazaret.gateway.server.ToolPins;
import dev.lazaret.gateway.wrap.WrapProxy;
import dev.lazaret.gateway.wrap.WrapTarget;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.TimeSpan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code mcp --wrap}, and its run. */
final class WrapOptions {
  private static final List<String> ONLY_WITH =
      List.of(
          "--name",
          "--header",
          "--timeout",
          "--allow-sampling",
          "--allow-elicitation",
          "--unconfined");
  private static final List<String> ONLY_WITHOUT =
      List.of(
          "--server",
          "--token-file",
          "--allow-folder",
          "--allow-host",
          "--allow-url",
          "--mailbox",
          "--tool",
          "--bind",
          "--recipient",
          "--fields-only");

  @Option(
      names = "--wrap",
      description = "Serves another MCP server's tools, and sanitizes all that it answers.")
  private boolean wrap;

  @Parameters(paramLabel = "COMMAND|URL", description = "The server to wrap, after --.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description =
          "Pins the wrapped server's tools under this name. Default: a digest of its command.")
  private @Nullable String name;

  @Option(
      names = "--header",
      paramLabel = "NAME=VARIABLE",
      description = "Sends a wrapped URL this header, with the environment variable's value.")
  private Map<String, String> headers = new LinkedHashMap<>();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long the wrapped server may take for an answer. Default: 10m.")
  private TimeSpan timeout = TimeSpan.parse("10m");

  @Option(
      names = "--allow-sampling",
      description = "Lets the wrapped server ask the client's model.")
  private boolean sampling;

  @Option(names = "--allow-elicitation", description = "Lets the wrapped server ask the user.")
  private boolean elicitation;

  @Option(
      names = "--unconfined",
      description = "Lets the wrapped command see Lazaret's home and all processes, and use sudo.")
  private boolean unconfined;

  /** Whether a server is to be wrapped. An option that would have no effect is refused. */
  boolean given(CommandLine line) {
    for (String option : wrap ? ONLY_WITHOUT : ONLY_WITH) {
      if (line.getParseResult().hasMatchedOption(option)) {
        throw new UsageException(
            option + (wrap ? " has no effect with --wrap. Leave it out." : " needs --wrap."));
      }
    }
    if (!wrap && !words.isEmpty()) {
      throw new UsageException("A command or URL needs --wrap before it.");
    }
    return wrap;
  }

  /** The run is one task, which lasts for the given time unless the client leaves. */
  void serve(CommandLine line, PipelineOptions pipeline, IngestOptions options, TimeSpan longest)
      throws IOException, InterruptedException {
    WrapTarget target = target();
    String server = name == null ? target.name() : name;
    if (!server.matches("[\\w-]{1,64}")
        || ServerAccess.from(pipeline.settings()).containsKey(server)) {
      throw new UsageException(
          "--name takes letters, digits, - and _, and must not be a server of the settings.");
    }
    List<HostPort> opened = line.getCommandSpec().findOption("--allow-address").getValue();
    target.localAddress().ifPresent(opened::add);
    // A client may wrap many servers, and most answers are plain text, so no sandbox waits idle.
    var usage = SandboxFactory.Usage.call(0, false);
    try (Application application = pipeline.open(usage, line.getErr())) {
      application.pipeline().localHandling(options);
      Actor user = Actor.local();
      var request =
          new TaskRequest(
              System.getProperty("user.name"),
              "mcp",
              "Wraps " + server,
              longest,
              Boundary.NARROWEST);
      Task task = application.store().tasks().create(request, user).value();
      var context =
          new ClientContext(
              application.settings(), application.tunnels(), new CredentialMask(), !unconfined);
      Pipeline steps = application.pipeline();
      var cleaner = new ContentCleaner(steps, () -> steps.localHandling(options), context.mask());
      var pins = new ToolPins(application.store());
      try (var proxy =
          new WrapProxy(server, target, context, cleaner, pins, task.context(), line.getOut())) {
        // Clients end a server with SIGTERM.
        Runtime.getRuntime().addShutdownHook(new Thread(proxy::close));
        proxy.serve(System.in);
      } finally {
        application.store().tasks().revoke(task.id(), user);
      }
    }
  }

  private WrapTarget target() {
    Set<String> allowed = new HashSet<>();
    if (sampling) {
      allowed.add("sampling");
    }
    if (elicitation) {
      allowed.add("elicitation");
    }
    // The message for an empty variable would repeat a value that was given in its place.
    if (!System.getenv().keySet().containsAll(headers.values())) {
      throw new UsageException(
          "--header takes the name of an environment variable that is set, as in Authorization=CRM_AUTH.");
    }
    return new WrapTarget(words, System.getenv(), headers, timeout, allowed);
  }
}
