package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Boundary;
import dev.lazaret.access.Issued;
import dev.lazaret.access.MailScope;
import dev.lazaret.access.Task;
import dev.lazaret.access.TaskRequest;
import dev.lazaret.api.AgentApi;
import dev.lazaret.api.LocalAgentApi;
import dev.lazaret.app.Application;
import dev.lazaret.client.RemoteAgentApi;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.UsageException;
import dev.lazaret.mcp.McpEndpoint;
import dev.lazaret.mcp.ReadableFolders;
import dev.lazaret.mcp.StandardStreams;
import dev.lazaret.mcp.Tools;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.TimeSpan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "mcp", description = "Serves MCP on standard input and output.")
final class McpCommand extends BaseCommand {
  /** The task is revoked when the client leaves; this covers a process that was killed. */
  private static final TimeSpan LONGEST_CONNECTION = TimeSpan.parse("30d");

  @Mixin private PipelineOptions pipelineOptions;
  @Mixin private ReadingOptions reading;
  @Mixin private ServerOptions server;
  @Mixin private WrapOptions wrap;

  @Option(
      names = "--allow-folder",
      paramLabel = "FOLDER",
      description = "Lets read_file read under this folder.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--allow-host",
      paramLabel = "HOST",
      description = "Limits fetch to these hosts, exact or *.suffix. Default: any public host.")
  private List<String> hosts = new ArrayList<>();

  @Option(
      names = "--allow-url",
      paramLabel = "URL",
      description = "Exempts this URL from the checks on what a URL carries.")
  private List<String> urls = new ArrayList<>();

  @Option(
      names = "--mailbox",
      paramLabel = "NAME",
      description = "Lets list_mail see what the service stored from this mailbox.")
  private List<String> mailboxes = new ArrayList<>();

  @Option(
      names = "--tool",
      paramLabel = "SERVER.TOOL",
      description = "Serves this tool of the gateway, or all of SERVER.*.")
  private List<String> gatewayTools = new ArrayList<>();

  @Option(
      names = "--bind",
      paramLabel = "NAME=VALUE",
      description = "The value that tools' arguments with 'bind: NAME' are held to.")
  private List<String> bindings = new ArrayList<>();

  @Option(names = "--recipient", paramLabel = "ADDRESS", description = "A contact of record.")
  private List<String> recipients = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    IngestOptions options = reading.options();
    if (wrap.given(spec.commandLine())) {
      wrap.serve(spec.commandLine(), pipelineOptions, options, LONGEST_CONNECTION);
      return ExitStatus.DELIVERED;
    }
    var tools = new Tools(options, ReadableFolders.of(pipelineOptions.settings(), folders));
    Optional<RemoteAgentApi> remote = server.remote(spec);
    if (remote.isPresent()) {
      if (options.fieldsOnly() && !remote.get().scope().fieldsOnly()) {
        throw new UsageException(
            "With --server, --fields-only needs a task that is held to fields, or stored mail would still come as text. Create the task with --fields-only.");
      }
      serve(tools, remote.get());
      return ExitStatus.DELIVERED;
    }
    try (Application application = pipelineOptions.open(SandboxFactory.Usage.SERVICE, err())) {
      // Refuses a bad profile now, rather than at the agent's first call.
      application.pipeline().localHandling(options);
      if (!gatewayTools.isEmpty()) {
        application.gateway();
      }
      Actor user = Actor.local();
      Issued<Task> issued = application.store().tasks().create(task(options), user);
      var agents = application.agents(options.profile());
      try {
        serve(tools, new LocalAgentApi(agents, () -> agents.authenticate(issued.token())));
      } finally {
        application.store().tasks().revoke(issued.value().id(), user);
      }
    }
    return ExitStatus.DELIVERED;
  }

  /** Whoever starts the command is the operator, and its options are the agent's boundary. */
  private TaskRequest task(IngestOptions options) {
    MailScope mail =
        mailboxes.isEmpty()
            ? null
            : new MailScope(mailboxes, List.of(), List.of(), List.of(), null, null);
    var boundary =
        new Boundary(
            hosts.isEmpty() ? List.of("*") : hosts,
            urls,
            List.of(),
            false,
            mail,
            options.fieldsOnly(),
            options.profile(),
            null,
            null);
    return new TaskRequest(
        System.getProperty("user.name"),
        "mcp",
        "MCP on standard input and output",
        LONGEST_CONNECTION,
        boundary
            .withTools(gatewayTools)
            .withBindings(BoundaryOptions.bound(bindings))
            .withRecipients(recipients));
  }

  private void serve(Tools tools, AgentApi agents) throws IOException {
    new StandardStreams(new McpEndpoint(tools), agents).serve(System.in, out());
  }
}
