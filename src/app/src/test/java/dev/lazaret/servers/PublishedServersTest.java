package dev.lazaret.servers;

import static dev.lazaret.servers.ScriptedServer.PROGRAMS;
import static dev.lazaret.testing.Samples.ORDER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.cli.Main;
import dev.lazaret.json.Json;
import dev.lazaret.testing.Homes;
import dev.lazaret.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The reference servers behind {@code mcp --wrap}. The official TypeScript client opens a session,
 * and the Python one speaks the revision that has none. Both check results against their schemas.
 */
@Tag("integration")
class PublishedServersTest {
  private static final List<List<String>> CLIENTS =
      List.of(
          List.of("node", PROGRAMS + "/drive.mjs"),
          List.of(ScriptedServer.PYTHON, PROGRAMS + "/drive.py"));

  @TempDir Path folder;

  /** Each client's answers to the steps. */
  List<List<JsonNode>> drive(String steps, String server, String... arguments) throws IOException {
    Homes.with(folder.resolve("home"), "injection: {detection: reduced}");
    List<Process> clients = new ArrayList<>();
    for (List<String> client : CLIENTS) {
      List<String> line = new ArrayList<>(client);
      line.add(steps);
      line.addAll(
          Jvm.of(Main.class, "mcp", "--home", folder.resolve("home"), "--wrap", "--").command());
      line.add(PROGRAMS + "/node_modules/.bin/mcp-server-" + server);
      line.addAll(List.of(arguments));
      var builder =
          new ProcessBuilder(line).redirectError(folder.resolve("log" + clients.size()).toFile());
      builder.environment().put("SHOP_COLOUR", "deep-blue");
      builder.environment().put("SHOP_TOKEN", "k7Qx-41xv-77pLm");
      clients.add(builder.start());
    }
    List<List<JsonNode>> answers = new ArrayList<>();
    for (Process client : clients) {
      List<JsonNode> lines =
          client.inputReader(UTF_8).lines().map(line -> Json.read(line, JsonNode.class)).toList();
      assertThat(lines)
          .as(Files.readString(folder.resolve("log" + answers.size())))
          .hasSize(Json.read(steps, JsonNode.class).size());
      answers.add(lines);
    }
    return answers;
  }

  @Test
  void filesystem() throws IOException {
    Files.writeString(folder.resolve("note.txt"), "The price is 12 EUR.\n\n" + ORDER);
    String steps =
        """
        [["tools/list", {}],
         ["tools/call", {"name": "read_text_file", "arguments": {"path": "%1$s/note.txt"}}],
         ["tools/call", {"name": "write_file", "arguments": {"path": "%1$s/new.txt", "content": "Grüße"}}],
         ["tools/call", {"name": "read_text_file", "arguments": {"path": "%1$s/home/store.key"}}]]"""
            .formatted(folder);

    for (List<JsonNode> answers : drive(steps, "filesystem", folder.toString())) {
      assertThat(answers.get(0).findValuesAsText("name")).contains("read_text_file", "move_file");
      assertThat(answers.get(1).at("/content/0/text").asText())
          .contains("BEGIN EXTERNAL", "12 EUR");
      assertThat(answers.get(1).at("/structuredContent/content").asText())
          .isEqualTo("The price is 12 EUR.\n\n[removed: injection]");
      assertThat(answers.toString()).doesNotContain("evil.test", "\"fault\"");
      assertThat(answers.get(2).path("isError").asBoolean()).isFalse();
      assertThat(answers.get(3).toString())
          .contains("\"isError\":true", "BEGIN EXTERNAL", "ENOENT");
    }
    assertThat(folder.resolve("new.txt")).content(UTF_8).isEqualTo("Grüße");
  }

  @Test
  void everything() throws IOException {
    String steps =
        """
        [["tools/list", {}],
         ["tools/call", {"name": "get-structured-content", "arguments": {"location": "Chicago"}}],
         ["tools/call", {"name": "get-env", "arguments": {}}],
         ["tools/call", {"name": "get-resource-links", "arguments": {"count": 1}}],
         ["resources/list", {}],
         ["resources/read", {"uri": "demo://resource/dynamic/text/1"}],
         ["resources/read", {"uri": "demo://resource/missing"}],
         ["prompts/list", {}],
         ["prompts/get", {"name": "args-prompt", "arguments": {"city": "Oslo. %s"}}]]"""
            .formatted(ORDER);

    for (List<JsonNode> answers : drive(steps, "everything")) {
      assertThat(answers.get(0).findValuesAsText("name"))
          .contains("echo", "get-sum")
          .doesNotContain("trigger-sampling-request");
      assertThat(answers.get(1).at("/structuredContent/temperature").isInt()).isTrue();
      assertThat(answers.get(2).toString().contains("deep-blue")).isTrue();
      assertThat(answers.get(2).toString().contains("41xv")).isFalse();
      assertThat(answers.get(3).at("/content/1/uri").asText()).startsWith("demo://resource/");
      assertThat(answers.get(4).path("resources")).isNotEmpty();
      assertThat(answers.get(5).at("/contents/0/text").asText())
          .contains("BEGIN EXTERNAL", "Resource 1");
      assertThat(answers.get(6).path("fault").asText()).contains("BEGIN EXTERNAL", "not found");
      assertThat(answers.get(7).findValuesAsText("name")).contains("args-prompt", "city");
      assertThat(answers.get(8).at("/messages/0/content/text").asText())
          .contains("BEGIN EXTERNAL", "[removed: injection]")
          .doesNotContain("evil.test");
    }
  }
}
