package dev.lazaret.gateway.policy;

import dev.lazaret.settings.TimeSpan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One server, as far as the policy is concerned.
 *
 * @param client its tools are a client's own functions, which the gateway decides and never runs
 * @param outside not the company's own, so that every call to it counts as a send
 * @param tools the only ones that exist for agents
 */
public record ServerSettings(
    List<String> command,
    @Nullable String url,
    boolean client,
    TimeSpan timeout,
    boolean outside,
    Map<String, ToolPolicy> tools) {
  public ServerSettings {
    command = Objects.requireNonNullElse(command, List.of());

    timeout = Objects.requireNonNullElse(timeout, TimeSpan.parse("30s"));
    tools = Objects.requireNonNullElse(tools, Map.of());
  }
}
