package dev.lazaret.gateway.policy;

import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.util.Map;
import java.util.Optional;

/**
 * The section {@code gateway} of the settings.
 *
 * @param approvalTtl how long a held call waits for a person, and how long their answer holds
 */
public record GatewaySettings(TimeSpan approvalTtl, Map<String, ServerSettings> servers) {
  private static final GatewaySettings DEFAULT =
      new GatewaySettings(TimeSpan.parse("1h"), Map.of());

  public static GatewaySettings from(Settings settings) {
    return settings.section("gateway", GatewaySettings.class, DEFAULT);
  }

  public Optional<ToolPolicy> tool(ToolName name) {
    return Optional.ofNullable(servers.get(name.server()))
        .map(server -> server.tools().get(name.tool()));
  }
}
