package dev.lazaret.mcp;

import static dev.lazaret.service.Running.SERVICE;
import static dev.lazaret.testing.Samples.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.client.RemoteAgentApi;
import dev.lazaret.testing.Serve;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class SearchAndRevisionsTest {
  static final String TOKEN = SERVICE.token();

  static Serve.Answer send(
      String revision, String method, String name, Map<String, ?> arguments, String... headers) {
    Map<String, Object> meta =
        Map.of(
            "io.modelcontextprotocol/protocolVersion",
            revision,
            "io.modelcontextprotocol/clientCapabilities",
            Map.of(),
            "progressToken",
            1);
    Map<String, Object> parameters = Map.of("name", name, "arguments", arguments, "_meta", meta);
    return SERVICE.post(
        TOKEN,
        "/mcp",
        Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", parameters),
        headers);
  }

  static Serve.Answer current(String method, String name, Map<String, ?> arguments, String accept) {
    return send(
        "2026-07-28",
        method,
        name,
        arguments,
        "MCP-Protocol-Version",
        "2026-07-28",
        "Mcp-Method",
        method,
        "Mcp-Name",
        name,
        "Accept",
        accept);
  }

  @Test
  void aSearchFindsOnlyWhatItsTaskMayRead() throws IOException {
    String page =
        "<h1>Terms</h1><p>"
            + "Bolts are strong. ".repeat(400)
            + "<h1>Notice</h1><p>Ninety days.<p hidden>Zebra";
    String id = SERVICE.post(TOKEN, "/v1/documents?name=a.html", bytes(page)).at("/id");
    String path = "/v1/documents/" + id;

    assertThat(
            new RemoteAgentApi(URI.create(SERVICE.url()), TOKEN)
                .search(id, "ninety & more", 5)
                .passages())
        .singleElement()
        .satisfies(hit -> assertThat(hit.text()).isEqualTo("# Notice\n\nNinety days."));
    assertThat(SERVICE.get(TOKEN, path + "/search?q=zebra").json().get("passages")).isEmpty();
    assertThat(SERVICE.get(TOKEN, path + "/search").status()).isEqualTo(400);
    assertThat(SERVICE.get(TOKEN, path + "?section=notice").at("/text"))
        .isEqualTo("# Notice\n\nNinety days.");
    assertThat(SERVICE.get(TOKEN, path + "?length=50").at("/outline/1/title")).isEqualTo("Notice");
    assertThat(SERVICE.get(SERVICE.token(), path + "/search?q=ninety").status()).isEqualTo(404);
    String fieldsOnly = SERVICE.token("--fields-only", "--profile", "invoice");
    assertThat(SERVICE.get(fieldsOnly, path + "/search?q=ninety").status()).isEqualTo(403);
    assertThat(
            current(
                    "tools/call",
                    "search_document",
                    Map.of("id", id, "query", "notice"),
                    "text/event-stream")
                .body())
        .startsWith("event: message\ndata: ")
        .contains("BEGIN EXTERNAL", "Ninety days.", "\"resultType\":\"complete\"");
  }

  @Test
  void theCurrentRevisionNeedsNoHandshakeAndItsHeadersMustBeTrue() {
    String json = "application/json";
    assertThat(current("server/discover", "x", Map.of(), json).at("/result/supportedVersions/0"))
        .isEqualTo("2026-07-28");
    assertThat(current("tools/list", "x", Map.of(), json).at("/result/cacheScope"))
        .isEqualTo("private");
    assertThat(
            current("tools/call", "task_scope", Map.of(), json)
                .at("/result/structuredContent/agent"))
        .isEqualTo("buyer");
    assertThat(current("tools/call", "no_such_tool", Map.of(), json).at("/error/code"))
        .isEqualTo("-32602");
    assertThat(current("prompts/list", "x", Map.of(), json).status()).isEqualTo(404);
    assertThat(
            send(
                    "2026-07-28",
                    "tools/call",
                    "task_scope",
                    Map.of(),
                    "MCP-Protocol-Version",
                    "2026-07-28",
                    "Mcp-Method",
                    "tools/call",
                    "Mcp-Name",
                    "fetch")
                .at("/error/code"))
        .isEqualTo("-32020");
    assertThat(
            send("2099-01-01", "tools/list", "x", Map.of(), "MCP-Protocol-Version", "2099-01-01")
                .at("/error/data/supported/0"))
        .isEqualTo("2026-07-28");
  }
}
