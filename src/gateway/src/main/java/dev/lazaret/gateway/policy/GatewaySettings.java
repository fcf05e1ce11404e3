package dev.lazaret.gateway.policy;

import dev.lazaret.access.Boundary;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The section {@code gateway} of the settings.
 *
 * @param approvalTtl how long a held call waits for a person, and how long their answer holds
 */
public record GatewaySettings(TimeSpan approvalTtl, Map<String, ServerSettings> servers) {
  private static final GatewaySettings DEFAULT =
      new GatewaySettings(TimeSpan.parse("1h"), Map.of());

  /** A wrong policy is a {@link dev.lazaret.error.UsageException} with its line and cause. */
  public static GatewaySettings from(Settings settings) {
    GatewaySettings gateway = settings.section("gateway", GatewaySettings.class, DEFAULT);
    settings.refuse(new PolicyCheck(gateway).faults());
    return gateway;
  }

  public Optional<ToolPolicy> tool(ToolName name) {
    return Optional.ofNullable(servers.get(name.server()))
        .map(server -> server.tools().get(name.tool()));
  }

  /** All that the settings name, in their order. */
  public List<ToolName> tools() {
    return servers.entrySet().stream()
        .flatMap(
            server ->
                server.getValue().tools().keySet().stream()
                    .map(tool -> new ToolName(server.getKey(), tool)))
        .toList();
  }

  /** The server of a tool that is known to exist. */
  public ServerSettings server(ToolName name) {
    return Objects.requireNonNull(servers.get(name.server()));
  }

  /**
   * The effect as it counts. Any call to an outside server is a send, since a search term can carry
   * data.
   */
  public Effect effect(ToolName name) {
    Effect stated = tool(name).orElseThrow().effect();
    return stated != Effect.HUMAN_ONLY && server(name).outside() ? Effect.SEND : stated;
  }

  /** Whether a task with this boundary may call a tool that is known to exist. */
  public boolean reaches(Boundary boundary, ToolName name) {
    return effect(name) != Effect.HUMAN_ONLY && boundary.allowsTool(name.toString());
  }
}
