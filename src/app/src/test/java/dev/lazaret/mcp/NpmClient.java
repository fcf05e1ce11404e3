package dev.lazaret.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The npm MCP client in a process of its own. */
final class NpmClient implements AutoCloseable {
  final JsonNode tools;
  private final Process process;

  /** The target is a URL and a token, or a command. */
  NpmClient(List<String> target) throws IOException {
    process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of("node", "src/app/src/test/mcp-client/client.mjs"),
                        target.stream())
                    .toList())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    tools = next().get("tools");
  }

  JsonNode call(String tool, Map<String, ?> arguments) throws IOException {
    process
        .outputWriter(UTF_8)
        .append(Json.write(Map.of("name", tool, "arguments", arguments)))
        .append('\n')
        .flush();
    JsonNode result = next();
    assertThat(result.has("fault")).as(result.toString()).isFalse();
    return result;
  }

  /** The text of a result that succeeded; its structure must hold the same. */
  String text(String tool, Map<String, ?> arguments) throws IOException {
    JsonNode result = call(tool, arguments);
    assertThat(result.path("isError").asBoolean()).as(result.toString()).isFalse();
    assertThat(result.at("/structuredContent/content")).isEqualTo(result.at("/content/0/text"));
    assertThat(result.at("/structuredContent/origin").asText()).isEqualTo("external");
    return result.at("/content/0/text").asText();
  }

  String error(String tool, Map<String, ?> arguments) throws IOException {
    JsonNode result = call(tool, arguments);
    assertThat(result.path("isError").asBoolean()).as(result.toString()).isTrue();
    return result.at("/content/0/text").asText();
  }

  private JsonNode next() throws IOException {
    return Json.read(
        Objects.requireNonNull(
            process.inputReader(UTF_8).readLine(), "The client stopped. scripts/test installs it."),
        JsonNode.class);
  }

  @Override
  public void close() throws IOException {
    process.outputWriter(UTF_8).close();
    process.onExit().join();
  }
}
