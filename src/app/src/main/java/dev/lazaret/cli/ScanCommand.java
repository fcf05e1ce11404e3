package dev.lazaret.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.app.Application;
import dev.lazaret.client.RemoteAgentApi;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Context;
import dev.lazaret.document.Finding;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.Verdict;
import dev.lazaret.error.UsageException;
import dev.lazaret.injection.ScanResult;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Handling;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.wire.ReadOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "scan",
    description = "Checks a text, such as a tool's result, as ingest checks a file.")
@SuppressWarnings("NullAway.Init")
final class ScanCommand extends BaseCommand {
  enum Format {
    TEXT,
    JSON
  }

  @FunctionalInterface
  private interface Scan {
    ScanResult of(String text) throws IOException;
  }

  private static final Context USER = Context.local("cli");

  @Mixin private PipelineOptions pipelineOptions;
  @Mixin private ServerOptions server;

  @Parameters(arity = "0..1", paramLabel = "TEXT", description = "Default, or -: standard input.")
  private @Nullable String text;

  @Option(
      names = "--jsonl",
      description = "Read {\"id\",\"text\"} a line from standard input, and answer each on a line.")
  private boolean jsonl;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "text (default): the text, with findings on standard error; json: both.")
  private Format format = Format.TEXT;

  @Option(
      names = "--isolation",
      paramLabel = "task|document",
      description = "task (default): the lines of one call that are markup share a sandbox.")
  private IngestOptions.Isolation isolation = IngestOptions.Isolation.TASK;

  @Override
  public Integer call() throws IOException {
    boolean piped = text == null || text.equals("-");
    if (jsonl && !piped) {
      throw new UsageException("--jsonl reads standard input. Write: lazaret scan --jsonl < FILE");
    }
    Optional<RemoteAgentApi> remote = server.remote(spec);
    if (remote.isPresent()) {
      return run(remote.get()::scan);
    }
    // No sandbox starts until a text needs one.
    var usage = SandboxFactory.Usage.call(0, true);
    try (Application application = pipelineOptions.open(usage, err())) {
      var options = new IngestOptions(ReadOptions.DEFAULT, null, false, isolation);
      Handling handling = application.pipeline().localHandling(options);
      return run(given -> scanHere(given, application.pipeline(), handling));
    }
  }

  /**
   * Stores a scanned text only if a reviewer must see it, since no task can ask for its provenance.
   */
  private static ScanResult scanHere(String given, Pipeline pipeline, Handling handling) {
    Arrival arrival = Arrival.ofText(given, USER);
    Outcome outcome = pipeline.examine(arrival, handling, null);
    boolean forReview =
        !outcome.paymentChanges().isEmpty() || outcome.document().verdict() == Verdict.QUARANTINED;
    return ScanResult.of(forReview ? pipeline.ingest(arrival, handling) : outcome.document());
  }

  private int run(Scan scan) throws IOException {
    if (jsonl) {
      return scanLines(scan);
    }
    ScanResult result = scan.of(textOrInput(text));
    print(result);
    return result.verdict().withheld() ? ExitStatus.WITHHELD : ExitStatus.DELIVERED;
  }

  /** The argument, or standard input where it is missing or a dash. */
  static String textOrInput(@Nullable String argument) throws IOException {
    if (argument != null && !argument.equals("-")) {
      return argument;
    }
    String input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    if (input.indexOf(0) >= 0) {
      throw new UsageException(
          "The input is not UTF-8 text. Convert it, or use `lazaret ingest` for files.");
    }
    return input;
  }

  private void print(ScanResult result) {
    if (format == Format.JSON) {
      out().println(Json.write(result));
      return;
    }
    out().print(result.text().endsWith("\n") ? result.text() : result.text() + "\n");
    out().flush();
    err().println("verdict: " + result.verdict().code());
    if (result.detection() != null && result.detection() != Checks.Detection.FULL) {
      err().println("injection detection: " + result.detection().code());
    }
    if (result.reason() != null) {
      err().println(result.reason().message());
    }
    for (Finding finding : result.findings()) {
      err()
          .printf(
              "  %s: %s, %s (%d characters)%n",
              finding.kind().code(), finding.rule(), finding.action().code(), finding.characters());
    }
  }

  private int scanLines(Scan scan) throws IOException {
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    int status = ExitStatus.DELIVERED;
    int number = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String json = ++number == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
      if (!json.isBlank()) {
        ObjectNode answer = Json.MAPPER.createObjectNode();
        if (!answer(scan, json, number, answer)) {
          status = ExitStatus.WITHHELD;
        }
        out().println(Json.write(answer));
      }
    }
    return status;
  }

  /** Fills in the answer, and returns whether it delivers the text. */
  private static boolean answer(Scan scan, String line, int number, ObjectNode answer)
      throws IOException {
    JsonNode request;
    try {
      request =
          Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(line);
    } catch (JsonProcessingException e) {
      // The parser's message would quote the line, which has not been scanned.
      answer.putNull("id").put("line", number).put("error", "The line is not valid JSON.");
      return false;
    }
    answer.set("id", request.get("id"));
    if (!request.path("text").isTextual()) {
      answer.put("line", number).put("error", "The line needs a string under the key \"text\".");
      return false;
    }
    ScanResult result = scan.of(request.path("text").asText());
    answer.setAll(Json.MAPPER.<ObjectNode>valueToTree(result));
    return !result.verdict().withheld();
  }
}
