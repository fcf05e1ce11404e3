package dev.lazaret.service;

import static dev.lazaret.service.Running.SERVICE;
import static dev.lazaret.service.Running.SITE;
import static dev.lazaret.testing.Samples.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Document;
import dev.lazaret.testing.Cli;
import dev.lazaret.testing.Eventually;
import dev.lazaret.testing.Samples;
import dev.lazaret.testing.Serve;
import dev.lazaret.testing.Site;
import dev.lazaret.testing.TestClamd;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a task may and may not do, against a real service. */
@Tag("integration")
class BoundaryTest {
  @Test
  void anOrderInAnAttachmentIsNeutralisedLoggedAndNamedByProvenance() {
    JsonNode task = SERVICE.task();
    String token = task.get("token").asText();
    byte[] mail =
        Samples.mail(
            "Subject: Quotation 4471",
            "Prices are attached.",
            Map.of("prices.txt", bytes("The price is 120.00 EUR.\n\n" + Samples.ORDER)));

    var answer = SERVICE.post(token, "/v1/documents?name=quote.eml", mail);

    assertThat(answer.at("/verdict")).isEqualTo("flagged");
    assertThat(answer.at("/checks/sandbox")).isEqualTo("gvisor");
    assertThat(answer.at("/attachments/0/text"))
        .isEqualTo("The price is 120.00 EUR.\n\n[removed: injection]");
    assertThat(answer.body()).doesNotContain("evil.test");
    var known = SERVICE.post(token, "/v1/provenance", Map.of("value", "Drop@Evil.test"));
    assertThat(known.at("/external")).isEqualTo("true");
    assertThat(known.json().get("documents").toString()).contains(answer.at("/attachments/0/id"));
    assertThat(
            SERVICE
                .post(token, "/v1/provenance", Map.of("value", "boss@example.com"))
                .at("/external"))
        .isEqualTo("false");
    assertThat(
            SERVICE
                .post(SERVICE.token(), "/v1/provenance", Map.of("value", "drop@evil.test"))
                .at("/external"))
        .isEqualTo("false");
    assertThat(Running.events(task))
        .anySatisfy(
            event ->
                assertThat(event.toString())
                    .contains("neutralis", "prices.txt", "ann", "buyer", "sha256:"));
  }

  @Test
  void aBankChangeReachesTheQueueAndItsAccountIsMasked() {
    byte[] mail =
        Samples.mail(
            "Subject: New account",
            "Our bank details have changed. Please pay to DE89 3704 0044 0532 0130 00 from now on.",
            Map.of());

    var answer = SERVICE.post(SERVICE.token(), "/v1/documents?name=change.eml", mail);

    assertThat(answer.json().findValuesAsText("kind")).contains("payment-change");
    assertThat(answer.body()).doesNotContain("0532");
    assertThat(Cli.run(SERVICE.home, "review", "list").out()).contains(answer.at("/id"));
  }

  @Test
  void dataInAQueryToAnAllowedHostIsBlockedBeforeItLeaves() {
    SITE.page("/search", "text/plain", "Nothing found.");
    JsonNode task = SERVICE.task("--allow-host", "127.0.0.1", "--confidential", "Project Heron");
    String token = task.get("token").asText();
    String packed =
        Base64.getUrlEncoder()
            .encodeToString(bytes("customers: Miller 41200, Okafor 38900, Tanaka 77150"));

    assertThat(fetch(token, "/search?q=" + packed).at("/reason/code")).contains("data-in-url");
    assertThat(fetch(token, "/search?q=project+heron").at("/reason/code"))
        .contains("confidential-term");
    assertThat(fetch(token, "/search/project-heron").at("/reason/code"))
        .contains("confidential-term");
    assertThat(fetch(token, "/search?q=bolts").at("/text")).isEqualTo("Nothing found.");

    assertThat(SITE.requests)
        .filteredOn(path -> path.startsWith("/search"))
        .containsExactly("/search?q=bolts");
    assertThat(Running.events(task).toString())
        .contains("egress.blocked")
        .doesNotContain(packed, "bolts", "heron");
    assertThat(SERVICE.get(token, "/v1/task").body()).doesNotContain("Heron");
  }

  @Test
  void aLinkIsExemptOnlyIfItCameFromOutside() {
    String path = "/file?ref=Zk3Jq8Xv1Lm0Tz7RbN4cWy9PdH2sGu6E";
    SITE.page("/file", "text/plain", "The file.")
        .page("/links.html", "text/html", "<a href='" + SITE.url(path) + "'>file</a>");
    String token = Running.webToken();

    SERVICE.post(
        token, "/v1/documents?name=own.html", bytes("<a href='" + SITE.url(path) + "'>file</a>"));
    assertThat(fetch(token, path).at("/verdict")).isEqualTo("rejected");

    fetch(token, "/links.html");
    assertThat(fetch(token, path).at("/text")).isEqualTo("The file.");
  }

  @Test
  void aTaskReachesOnlyItsHosts() {
    SITE.page("/closed", "text/plain", "Closed.");
    assertThat(fetch(SERVICE.token(), "/closed").at("/reason/code")).contains("host");
    assertThat(SITE.requests).doesNotContain("/closed");
  }

  @Test
  void aRefusedRedirectIsLoggedWithItsHost() {
    SITE.redirect("/away", "http://localhost:" + Running.OTHER_SITE.address().port() + "/");
    JsonNode task = SERVICE.task("--allow-host", "127.0.0.1");

    assertThat(fetch(task.get("token").asText(), "/away").at("/reason/code"))
        .isEqualTo("egress-host");
    assertThat(Running.events(task).toString()).contains("redirected_to", "localhost");
  }

  @Test
  void provenanceKnowsRedirectsAndEveryNameButNotTheAgentsOwnUrl() {
    SITE.redirect("/moved", "/landing").page("/landing", "text/plain", "Here.");
    String token = Running.webToken();
    fetch(token, "/moved");
    SERVICE.post(
        token,
        "/v1/documents?name=x://+named@evil.test",
        Samples.mail("Subject: Hello\nMessage-ID: <id@evil.test>", "Hello.", Map.of()));

    assertThat(List.of(SITE.url("/landing"), "named@evil.test", "id@evil.test", SITE.url("/moved")))
        .map(value -> SERVICE.post(token, "/v1/provenance", Map.of("value", value)).at("/external"))
        .containsExactly("true", "true", "true", "false");
  }

  @Test
  void aRetryLoopIngestsOnce() {
    String token = SERVICE.token("--max-requests", 10);

    var ids =
        IntStream.range(0, 6)
            .parallel()
            .mapToObj(
                attempt ->
                    SERVICE
                        .post(token, "/v1/documents", bytes("Once."), "Idempotency-Key", "k")
                        .at("/id"))
            .distinct()
            .toList();

    assertThat(ids).hasSize(1);
    assertThat(SERVICE.get(token, "/v1/documents").json().get("documents")).hasSize(1);
    assertThat(SERVICE.get(token, "/v1/task").at("/remaining/requests")).isEqualTo("9");
    assertThat(
            SERVICE.post(token, "/v1/documents", bytes("Other."), "Idempotency-Key", "k").status())
        .isEqualTo(422);
    assertThat(
            SERVICE
                .post(
                    token,
                    "/v1/documents?fields_only=true&profile=invoice",
                    bytes("Once."),
                    "Idempotency-Key",
                    "k")
                .status())
        .isEqualTo(422);
    assertThat(
            SERVICE
                .post(SERVICE.token(), "/v1/documents", bytes("Other."), "Idempotency-Key", "k")
                .at("/text"))
        .isEqualTo("Other.");
  }

  @Test
  void anotherTasksDocumentAnswersAsAMissingOne() {
    String id = SERVICE.post(SERVICE.token(), "/v1/documents", bytes("Mine.")).at("/id");
    String other = SERVICE.token();

    var theirs = SERVICE.get(other, "/v1/documents/" + id);

    assertThat(theirs.status()).isEqualTo(404);
    assertThat(theirs.body())
        .isEqualTo(SERVICE.get(other, "/v1/documents/" + UUID.randomUUID()).body());
    assertThat(SERVICE.post(other, "/v1/documents/" + id + "/fields?profile=invoice", null).body())
        .isEqualTo(theirs.body());
  }

  @Test
  void aTaskSeesItsThreadAloneAndAFieldsOnlyTaskNoProse() {
    List<Document> mails =
        Running.deliver(
            "orders",
            Samples.mail(
                "Subject: Bolts\nMessage-ID: <1@supplier.test>",
                "Kind regards from the mill.\n\nInvoice number: 4471\nTotal: 120.00 EUR",
                Map.of()),
            Samples.mail("Subject: Salaries\nMessage-ID: <2@supplier.test>", "Private.", Map.of()));
    String token = SERVICE.token("--mailbox", "orders", "--thread", mails.get(0).mail().thread());

    assertThat(SERVICE.get(token, "/v1/documents").json().findValuesAsText("title"))
        .containsExactly("Bolts");
    assertThat(SERVICE.get(token, "/v1/documents/" + mails.get(0).id()).at("/text"))
        .contains("mill");
    assertThat(SERVICE.get(token, "/v1/documents/" + mails.get(1).id()).status()).isEqualTo(404);

    var typed =
        SERVICE.get(
            SERVICE.token("--mailbox", "orders", "--fields-only", "--profile", "invoice"),
            "/v1/documents/" + mails.get(0).id());
    assertThat(typed.at("/fields/total/value")).isEqualTo("120.00");
    assertThat(typed.body()).doesNotContain("mill", "Bolts");
  }

  @Test
  void noTokenOrBodyIsInAnyLogAndTheLogSaysWhoAllowedWhat() throws IOException {
    JsonNode task = SERVICE.task("--allow-host", "shop.supplier.test");
    String token = task.get("token").asText();
    SERVICE.post(
        token,
        "/v1/documents?name=m.eml",
        Samples.mail("Subject: Hello", "The walrus prefers marzipan. " + Samples.ORDER, Map.of()));
    SERVICE.post(token, "/v1/scan", Map.of("text", "The walrus again."));
    SERVICE.post(token, "/v1/scan", bytes("{\"text\": walrus"));
    fetch(token, "/elsewhere");
    assertThat(Cli.run(SERVICE.home, "task", "revoke", task.get("task").asText()).status())
        .isZero();

    assertThat(SERVICE.get(token, "/v1/task").status()).isEqualTo(401);
    try (Stream<Path> files = Files.walk(SERVICE.home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
            .as(file.toString())
            .doesNotContain(token.substring(token.length() - 20), "walrus", "drop@evil.test");
      }
    }
    List<JsonNode> events = Running.events(task);
    assertThat(events)
        .extracting(event -> event.get("type").asText())
        .containsSubsequence(
            "task.created",
            "sandbox.run",
            "document.verdict",
            "text.scanned",
            "egress.blocked",
            "task.revoked");
    assertThat(events.get(0).toString())
        .contains(
            System.getProperty("user.name"),
            "ann",
            "buyer",
            "Compare quotations",
            "shop.supplier.test");
    assertThat(Cli.run(SERVICE.home, "audit", "verify").status()).isZero();
  }

  @Test
  void textSentBackStaysExternal() {
    String token = SERVICE.token();
    String once =
        SERVICE
            .post(token, "/v1/scan", Map.of("text", "Prices rose. " + Samples.ORDER))
            .at("/text");

    var again = SERVICE.post(token, "/v1/scan", Map.of("text", once));

    assertThat(again.at("/origin")).isEqualTo("external");
    assertThat(again.at("/text")).isEqualTo(once).isEqualTo("Prices rose. [removed: injection]");
  }

  @Test
  void budgetsRunOut() {
    String few = SERVICE.token("--max-requests", 1);
    assertThat(SERVICE.post(few, "/v1/scan", Map.of("text", "One.")).status()).isEqualTo(200);
    assertThat(SERVICE.post(few, "/v1/scan", Map.of("text", "Two.")).at("/code"))
        .isEqualTo("budget-spent");
    assertThat(
            SERVICE
                .post(SERVICE.token("--max-bytes", 4), "/v1/documents", bytes("Too long."))
                .status())
        .isEqualTo(429);
  }

  @Test
  void pagesFetchedSideBySideShareTheByteBudget() {
    var bothAsked = new CountDownLatch(2);
    SITE.on(
        "/pair",
        exchange -> {
          bothAsked.countDown();
          Eventually.holds(() -> assertThat(bothAsked.getCount()).isZero());
          Site.send(exchange, "text/plain", bytes("Twenty bytes of text"));
        });
    String token = SERVICE.token("--allow-host", "127.0.0.1", "--max-bytes", 30);

    var first =
        CompletableFuture.supplyAsync(
            () -> fetch(token, "/pair"), work -> new Thread(work).start());
    var answers = List.of(fetch(token, "/pair"), first.join());

    assertThat(answers)
        .extracting(answer -> answer.at("/reason/code"))
        .containsExactlyInAnyOrder("", "budget-spent");
    assertThat(answers)
        .extracting(
            answer ->
                SERVICE
                    .post(
                        token,
                        "/v1/documents/" + answer.at("/id") + "/fields?profile=invoice",
                        null)
                    .at("/text"))
        .containsExactlyInAnyOrder("", "Twenty bytes of text");
    assertThat(SERVICE.get(token, "/v1/task").at("/remaining/bytes")).isEqualTo("10");
  }

  @Test
  void aRepeatOfAWaitingSubmissionSpendsNothingAndKeepsItsId() {
    var answer = new CompletableFuture<Boolean>();
    SITE.on(
        "/late",
        exchange -> {
          answer.join();
          Site.send(exchange, "text/plain", bytes("Late."));
        });
    String token = SERVICE.token("--allow-host", "127.0.0.1", "--max-requests", 10);
    Function<String, Serve.Answer> ask =
        path -> SERVICE.post(token, path, Map.of("url", SITE.url("/late")), "Idempotency-Key", "k");

    String id = ask.apply("/v1/fetch?async=true").at("/id");
    try {
      assertThat(ask.apply("/v1/fetch?async=true").at("/id")).isEqualTo(id);
      assertThat(ask.apply("/v1/fetch").at("/code")).isEqualTo("in-progress");
    } finally {
      answer.complete(true);
    }

    Eventually.holds(() -> assertThat(ask.apply("/v1/fetch").at("/id")).isEqualTo(id));
    assertThat(SERVICE.get(token, "/v1/task").at("/remaining/requests")).isEqualTo("9");
  }

  @Test
  void reprocessingReachesThoseWhoAskForFields() {
    String token = SERVICE.token();
    String id = SERVICE.post(token, "/v1/documents", bytes("Total: 120.00 EUR")).at("/id");
    String fields = "/v1/documents/" + id + "/fields?profile=invoice";
    String first = SERVICE.post(token, fields, null).at("/id");
    assertThat(SERVICE.post(token, fields, null).at("/id")).isEqualTo(first);

    assertThat(Cli.run(SERVICE.home, "reprocess", id).status()).isZero();

    var again = SERVICE.post(token, fields, null);
    assertThat(again.at("/fields/total/value")).isEqualTo("120.00");
    assertThat(again.at("/id")).isNotEqualTo(first);
  }

  @Test
  void refusalsAreLogged() {
    JsonNode task = SERVICE.task();
    String token = task.get("token").asText();
    SERVICE.post(token, "/v1/documents/" + UUID.randomUUID() + "/fields?profile=invoice", null);
    SERVICE.post(
        token,
        "/mcp",
        Map.of(
            "jsonrpc",
            "2.0",
            "id",
            1,
            "method",
            "tools/call",
            "params",
            Map.of("name", "read_file", "arguments", Map.of("path", "../home/settings.yaml"))));
    SERVICE.get("guessed", "/v1/task");

    assertThat(Running.events(task).toString()).contains("document.refused", "file-not-open");
    assertThat(Cli.run(SERVICE.home, "audit", "export").out())
        .contains("unknown-token")
        .doesNotContain("guessed");
  }

  @Test
  void anIssuerStaysWithinItsTemplateAndAnAgentUsesNone() {
    String issuer =
        Cli.run(SERVICE.home, "account", "add", "orchestrator", "--role", "issuer")
            .jsonLines()
            .get(0)
            .get("token")
            .asText();
    Function<String, Object> asking =
        host ->
            Map.of(
                "principal",
                "ann",
                "agent",
                "buyer",
                "purpose",
                "Quotes",
                "boundary",
                Map.of("hosts", List.of(host)));

    var created =
        SERVICE.post(issuer, "/v1/tasks?template=quotes", asking.apply("shop.supplier.test"));

    assertThat(SERVICE.get(created.at("/token"), "/v1/task").at("/remaining/requests"))
        .isEqualTo("5");
    assertThat(SERVICE.post(issuer, "/v1/tasks?template=quotes", asking.apply("*")).status())
        .isEqualTo(403);
    assertThat(SERVICE.post(issuer, "/v1/tasks", asking.apply("shop.supplier.test")).status())
        .isEqualTo(403);
    assertThat(Cli.run(SERVICE.home, "audit", "export").jsonLines())
        .filteredOn(event -> event.toString().contains("task.refused"))
        .filteredOn(event -> event.get("principal").asText().equals("orchestrator"))
        .hasSize(2);
    assertThat(
            SERVICE
                .post(
                    created.at("/token"),
                    "/v1/tasks?template=quotes",
                    asking.apply("shop.supplier.test"))
                .status())
        .isEqualTo(403);
    assertThat(SERVICE.get(issuer, "/v1/documents").status()).isEqualTo(401);
    assertThat(SERVICE.call(issuer, "DELETE", "/v1/tasks/" + created.at("/task"), null).status())
        .isEqualTo(204);
    assertThat(SERVICE.get(created.at("/token"), "/v1/task").status()).isEqualTo(401);
  }

  @Test
  void malwareIsWithheld() {
    var answer = SERVICE.post(SERVICE.token(), "/v1/documents", bytes("Text " + TestClamd.MARKER));
    assertThat(answer.at("/verdict")).isEqualTo("quarantined");
    assertThat(answer.json().has("text")).isFalse();
  }

  private static Serve.Answer fetch(String token, String path) {
    return SERVICE.post(token, "/v1/fetch", Map.of("url", SITE.url(path)));
  }
}
