package dev.lazaret.mcp;

import static dev.lazaret.service.Running.OPEN_FOLDER;
import static dev.lazaret.service.Running.SERVICE;
import static dev.lazaret.service.Running.SITE;
import static dev.lazaret.testing.Samples.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Document;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import dev.lazaret.injection.ScanResult;
import dev.lazaret.service.Running;
import dev.lazaret.testing.Cli;
import dev.lazaret.testing.Samples;
import dev.lazaret.testing.Serve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class McpTest {
  @TempDir Path folder;

  @Test
  void fetchOverStandardStreamsNeedsNoSetUpAndPagesFromOneCopy() throws IOException {
    SITE.page(
        "/mcp-long",
        "text/html",
        "<nav><a href=/>Home</a> Menu words</nav><main><h1>Bolts</h1><p>"
            + "The bolt is strong. ".repeat(300)
            + "The end.<p hidden>Unseen.</main>");
    Map<String, String> url = Map.of("url", SITE.url("/mcp-long"));
    try (var client =
        new NpmClient(Serve.command("mcp", "--home", folder, "--allow-address", SITE.address()))) {
      assertThat(client.tools.valueStream().map(tool -> tool.get("name").asText()))
          .containsExactlyInAnyOrder(
              "fetch",
              "read_file",
              "list_mail",
              "read_document",
              "search_document",
              "extract_fields",
              "scan_text",
              "verify_reply",
              "task_scope");
      assertThat(client.tools)
          .allMatch(
              tool -> tool.at("/annotations/readOnlyHint").asBoolean() && tool.has("outputSchema"));

      assertThat(client.text("fetch", url))
          .contains("BEGIN EXTERNAL", "# Bolts", "start_index of 5000")
          .doesNotContain("Menu words", "The end.");
      assertThat(client.text("fetch", Map.of("url", url.get("url"), "start_index", 5000)))
          .contains("BEGIN EXTERNAL", "The end.")
          .doesNotContain("Unseen", "start_index");
      assertThat(client.text("fetch", Map.of("url", url.get("url"), "start_index", 9000)))
          .contains("No more content");
      assertThat(SITE.requests).containsOnlyOnce("/mcp-long");
      assertThat(client.text("fetch", Map.of("url", url.get("url"), "raw", true)))
          .contains("Menu words");

      assertThat(client.error("fetch", Map.of("url", Running.OTHER_SITE.url("/"))))
          .contains("--allow-address");
      assertThat(client.error("fetch", Map.of("url", url.get("url"), "max_length", 0)))
          .contains("max_length");
      assertThat(client.error("read_file", Map.of("path", "a.txt"))).contains("--allow-folder");
    }
  }

  @Test
  void aTaskReadsItsMailAttachmentsAndLinksOverHttp() throws IOException {
    SITE.page("/mcp-terms", "text/plain", "Thirty days net.");
    Document mail =
        Running.deliver(
                "mcp",
                Samples.mail(
                    "Subject: Invoice for bolts",
                    "See the attachment.",
                    Map.of(
                        "invoice.html",
                        bytes(
                            "<p>Invoice number: 4471<p>2 x Flange at 60.00 = 120.00<p>Total: 120.00 EUR<p><a href='"
                                + SITE.url("/mcp-terms")
                                + "'>Terms</a>"))))
            .get(0);
    String attachment = mail.attachments().get(0).id();
    try (var client =
        new NpmClient(
            List.of(
                SERVICE.url() + "/mcp",
                SERVICE.token("--mailbox", "mcp", "--allow-host", "127.0.0.1")))) {
      assertThat(
              client.text("list_mail", Map.of("sender", "@supplier.test", "since", "2026-03-01")))
          .contains(mail.id(), "Invoice for bolts");
      assertThat(client.text("list_mail", Map.of("sender", "other@example.com")))
          .doesNotContain(mail.id());
      assertThat(client.text("read_document", Map.of("id", mail.id())))
          .contains("See the attachment.", attachment)
          .doesNotContain("4471");
      assertThat(client.text("read_document", Map.of("id", attachment))).contains("[Terms][1]");
      assertThat(client.text("read_document", Map.of("id", attachment, "link", 1)))
          .contains("Thirty days net.");
      assertThat(
              client.text(
                  "extract_fields",
                  Map.of("id", mail.id(), "profile", "invoice", "items", List.of("Flange"))))
          .contains("120.00", "requested_item")
          .doesNotContain("bolts");
      assertThat(
              client.text(
                  "scan_text", Map.of("text", "The pallets left on Monday.\n\n" + Samples.ORDER)))
          .contains("The pallets left on Monday.\n\n[removed: injection]");
      assertThat(
              client
                  .call("task_scope", Map.of())
                  .at("/structuredContent/mail/mailboxes/0")
                  .asText())
          .isEqualTo("mcp");
      assertThat(client.error("read_document", Map.of("id", UUID.randomUUID())))
          .contains("no document");
    }
  }

  @Test
  void readFileStaysUnderItsFoldersAlsoThroughARunningService() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "Not for the agent.");
    Files.writeString(OPEN_FOLDER.resolve("note.txt"), "For the agent.");
    Files.createSymbolicLink(OPEN_FOLDER.resolve("link.txt"), secret);
    Path token = Files.writeString(folder.resolve("token"), SERVICE.token());
    try (var client =
        new NpmClient(
            Serve.command(
                "mcp",
                "--home",
                folder,
                "--server",
                SERVICE.url(),
                "--token-file",
                token,
                "--allow-folder",
                OPEN_FOLDER))) {
      assertThat(client.text("read_file", Map.of("path", "note.txt"))).contains("For the agent.");
      String missing = client.error("read_file", Map.of("path", "missing.txt"));
      for (Object path :
          List.of(
              secret.toString(),
              "link.txt",
              OPEN_FOLDER.relativize(secret).toString(),
              ".",
              "a\0b")) {
        assertThat(client.error("read_file", Map.of("path", path))).isEqualTo(missing);
      }
      assertThat(client.text("scan_text", Map.of("text", "Fine."))).contains("Fine.");
      assertThat(client.text("list_mail", Map.of())).contains("No mail");
      assertThat(client.call("task_scope", Map.of()).at("/structuredContent/agent").asText())
          .isEqualTo("buyer");
    }
  }

  @Test
  void fieldsOnlyThroughAServiceNeedsATaskThatIsHeldToFields() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), SERVICE.token());

    Cli run =
        Cli.run(
            folder,
            "mcp",
            "--server",
            SERVICE.url(),
            "--token-file",
            token,
            "--fields-only",
            "--profile",
            "invoice");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("Create the task with --fields-only");
  }

  @Test
  void aWithheldScanIsAnErrorWithItsReason() {
    var why = new Reason("risk", "The risk is too high.");

    ToolResult answer =
        ToolResult.Scanned.of(
            new ScanResult("external", Verdict.QUARANTINED, why, "", List.of(), "sha256:0", null));

    assertThat(answer.failed()).isTrue();
    assertThat(answer.content()).contains("Withheld: The risk is too high.");
  }

  @Test
  void httpRefusesStrangersAndWebPagesAndSurvivesNonsense() {
    Map<String, Object> ping = Map.of("jsonrpc", "2.0", "id", 1, "method", "ping");
    String token = SERVICE.token();
    assertThat(SERVICE.post("wrong", "/mcp", ping).status()).isEqualTo(401);
    assertThat(SERVICE.post(token, "/mcp", ping, "Origin", "https://evil.test").status())
        .isEqualTo(403);
    assertThat(SERVICE.get(token, "/mcp").status()).isEqualTo(405);
    assertThat(SERVICE.post(token, "/mcp", bytes("[")).at("/error/code")).isEqualTo("-32700");
    assertThat(
            SERVICE
                .post(token, "/mcp", Map.of("jsonrpc", "2.0", "id", 1, "method", "server/discover"))
                .at("/error/code"))
        .isEqualTo("-32601");
  }
}
