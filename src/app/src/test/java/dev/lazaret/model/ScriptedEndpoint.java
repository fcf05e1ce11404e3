package dev.lazaret.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.json.Json;
import dev.lazaret.testing.Site;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** An OpenAI-compatible server whose answer is a function of the user's message. */
final class ScriptedEndpoint implements AutoCloseable {
  final Site site = new Site();
  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  final List<String> credentials = new CopyOnWriteArrayList<>();

  ScriptedEndpoint(UnaryOperator<String> script) {
    site.on(
        "/v1/chat/completions",
        exchange -> {
          JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
          requests.add(request);
          credentials.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
          String content = script.apply(request.at("/messages/1/content").asText());
          var choice = Map.of("message", Map.of("role", "assistant", "content", content));
          byte[] body = Json.write(Map.of("choices", List.of(choice))).getBytes(UTF_8);
          Site.send(exchange, "application/json", body);
        });
  }

  /** The settings that name it under a section's key, and let the proxy reach it. */
  String settings(String section, String key, String more) {
    return "egress: {allow_addresses: ['%s']}\n%s: {%s: {url: '%s', model: small%s}}\n"
        .formatted(site.address(), section, key, site.url("/v1"), more);
  }

  @Override
  public void close() {
    site.close();
  }
}
