package dev.lazaret.cli;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.lazaret.access.Actor;
import dev.lazaret.egress.EgressSettings;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.client.ClientContext;
import dev.lazaret.gateway.client.CredentialMask;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.gateway.client.ServerAccess;
import dev.lazaret.gateway.server.PinnedTools;
import dev.lazaret.gateway.server.ToolPins;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "accept",
    description = "Shows how a server's tools have changed, and accepts that.")
final class GatewayAccept extends StoreAction {
  private static final int CONTEXT_LINES = 2;

  @Parameters(paramLabel = "SERVER")
  private String server = "";

  @Option(names = "--dry-run", description = "Only shows the changes.")
  private boolean dryRun;

  @Option(
      names = "--allow-address",
      paramLabel = "HOST:PORT",
      description = "Lets the proxy reach this non-public address.")
  private List<HostPort> allowAddresses = new ArrayList<>();

  /** What a running gateway has seen comes first, since that is what it withholds. */
  @Override
  void run(Store store) {
    var pins = new ToolPins(store);
    ServerAccess access = ServerAccess.from(settings()).get(server);
    if (access == null && !pins.knows(server)) {
      throw new UsageException(
          "There is no server '"
              + server
              + "'. Name one of gateway.servers, or a wrapped one as its warning does.");
    }
    if (access != null && pins.changes(server).isEmpty()) {
      visit(access, pins);
    }
    List<ToolPins.Pin> changes = pins.changes(server);
    for (ToolPins.Pin change : changes) {
      List<String> before = lines(change.pinned());
      UnifiedDiffUtils.generateUnifiedDiff(
              change.tool() + " as accepted",
              change.tool() + " as it is now",
              before,
              DiffUtils.diff(before, lines(change.seen())),
              CONTEXT_LINES)
          .forEach(this::say);
    }
    if (changes.isEmpty()) {
      say("No tool of " + server + " has changed.");
    } else if (!dryRun) {
      pins.accept(changes, Actor.local());
      say("Accepted: " + String.join(", ", changes.stream().map(ToolPins.Pin::tool).toList()));
    }
  }

  private void visit(ServerAccess access, ToolPins pins) {
    Settings settings = settings();
    try (var tunnels = new Tunnels(settings, EgressSettings.from(settings, allowAddresses))) {
      var context = new ClientContext(settings, tunnels, new CredentialMask(), true);
      for (PinnedTools tools : PinnedTools.of(server, access, context, pins)) {
        try (var unused = tools.client()) {
          tools.refresh();
        }
      }
    }
  }

  private static List<String> lines(@Nullable String definition) {
    return definition == null
        ? List.of()
        : JsonRpc.parse(definition).toPrettyString().lines().toList();
  }
}
