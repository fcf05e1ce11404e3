package dev.lazaret.gateway.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.oauth.OauthSettings;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a server's settings that say how it is reached. A value in {@code env} or {@code
 * headers} is plain text, or names a secret.
 *
 * @param directory the working folder of its command
 * @param trust a PEM file of the only certificates to trust
 */
public record ServerAccess(
    List<String> command,
    @Nullable String directory,
    Map<String, JsonNode> env,
    @Nullable String url,
    Map<String, JsonNode> headers,
    @Nullable OauthSettings oauth,
    @Nullable String trust,
    TimeSpan timeout,
    Breaker breaker,
    Map<String, ToolCredentials> tools) {

  /** After so many failures in a row, the server gets no request for the pause. */
  public record Breaker(int failures, TimeSpan pause) {
    public static final Breaker DEFAULT = new Breaker(5, TimeSpan.parse("30s"));

    public Breaker {
      failures = failures == 0 ? DEFAULT.failures : failures;
      pause = Objects.requireNonNullElseGet(pause, () -> DEFAULT.pause);
    }
  }

  /** What one tool adds to its server's credentials. */
  public record ToolCredentials(
      Map<String, JsonNode> env, Map<String, JsonNode> headers, @Nullable OauthSettings oauth) {
    public ToolCredentials {
      env = Objects.requireNonNullElse(env, Map.of());
      headers = Objects.requireNonNullElse(headers, Map.of());
    }
  }

  private record Section(Map<String, ServerAccess> servers) {}

  public ServerAccess {
    command = Objects.requireNonNullElse(command, List.of());
    env = Objects.requireNonNullElse(env, Map.of());
    headers = Objects.requireNonNullElse(headers, Map.of());
    timeout = Objects.requireNonNullElse(timeout, TimeSpan.parse("30s"));
    breaker = Objects.requireNonNullElse(breaker, Breaker.DEFAULT);
    tools = Objects.requireNonNullElse(tools, Map.of());
  }

  /** The servers that have a command or a URL, by name. */
  public static Map<String, ServerAccess> from(Settings settings) {
    var servers =
        new LinkedHashMap<>(
            settings.section("gateway", Section.class, new Section(Map.of())).servers());
    servers.values().removeIf(server -> server.command().isEmpty() && server.url() == null);
    return servers;
  }

  /** The access for a tool that has credentials of its own. */
  public Optional<ServerAccess> forTool(String tool) {
    return Optional.ofNullable(tools.get(tool))
        .filter(own -> !own.env().isEmpty() || !own.headers().isEmpty() || own.oauth() != null)
        .map(
            own ->
                new ServerAccess(
                    command,
                    directory,
                    merged(env, own.env()),
                    url,
                    merged(headers, own.headers()),
                    own.oauth() != null
                            || own.headers().keySet().stream()
                                .anyMatch("Authorization"::equalsIgnoreCase)
                        ? own.oauth()
                        : oauth,
                    trust,
                    timeout,
                    breaker,
                    Map.of()));
  }

  private static Map<String, JsonNode> merged(
      Map<String, JsonNode> shared, Map<String, JsonNode> own) {
    var all = new LinkedHashMap<>(shared);
    all.putAll(own);
    return all;
  }
}
