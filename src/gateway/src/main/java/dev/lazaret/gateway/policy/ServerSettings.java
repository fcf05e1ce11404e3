package dev.lazaret.gateway.policy;

import dev.lazaret.settings.Secret;
import dev.lazaret.settings.TimeSpan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One MCP server, reached by a command or by a URL.
 *
 * @param outside not the company's own, so that every call to it counts as a send
 * @param tools the only ones that exist for agents
 */
public record ServerSettings(
    List<String> command,
    @Nullable String url,
    Map<String, Secret> env,
    TimeSpan timeout,
    boolean outside,
    Map<String, ToolPolicy> tools) {
  public ServerSettings {
    command = Objects.requireNonNullElse(command, List.of());
    env = Objects.requireNonNullElse(env, Map.of());
    timeout = Objects.requireNonNullElse(timeout, TimeSpan.parse("30s"));
    tools = Objects.requireNonNullElse(tools, Map.of());
  }
}
