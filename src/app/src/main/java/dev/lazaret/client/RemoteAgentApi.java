package dev.lazaret.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.SubtaskRequest;
import dev.lazaret.api.AgentApi;
import dev.lazaret.api.DocumentListing;
import dev.lazaret.api.NewTask;
import dev.lazaret.api.TaskScope;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.OfferedTool;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.http.Problem;
import dev.lazaret.injection.ScanResult;
import dev.lazaret.json.Json;
import dev.lazaret.replies.CheckedReply;
import dev.lazaret.search.SearchResult;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Calls a running service for one task. It waits and tries again when the queue is full or a rate
 * limit is reached.
 */
public final class RemoteAgentApi implements AgentApi {
  private static final Duration LONGEST_RETRY = Duration.ofMinutes(2);

  /** The service's own limit on one document and all its attachments, with room to queue. */
  private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(20);

  private record Refusal(@Nullable String code, @Nullable String detail) {}

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(15))
          .build();
  private final String base;
  private final String token;

  public RemoteAgentApi(URI server, String token) {
    if (!String.valueOf(server.getScheme()).matches("(?i)https?")
        || server.getHost() == null
        || server.getRawUserInfo() != null
        || server.getRawQuery() != null) {
      throw new UsageException(
          "--server takes the service's address, such as https://lazaret.example.com.");
    }
    if (!token.matches("[!-~]+")) {
      throw new UsageException(
          "--server needs a task's token. Put one from 'lazaret task create' in LAZARET_TOKEN, or name its file with --token-file.");
    }
    base = server.toString().replaceFirst("/+$", "");
    this.token = token;
  }

  @Override
  public TaskScope scope() throws IOException {
    return call("/v1/task", null, TaskScope.class);
  }

  @Override
  public Document submit(String name, InputStream content, IngestOptions options)
      throws IOException {
    // The bytes are kept, so that they can be sent again after a wait.
    return submit(name, OutsideBytes.read(content, Integer.MAX_VALUE), options);
  }

  public Document submit(String name, OutsideBytes content, IngestOptions options)
      throws IOException {
    BodyPublisher body =
        BodyPublishers.ofInputStream(() -> content.open(OutsideBytes.Purpose.CROSS_THE_WIRE));
    return call("/v1/documents" + reading(options).with("name", name), body, Document.class);
  }

  @Override
  public Document fetch(String url, IngestOptions options) throws IOException {
    return call("/v1/fetch" + reading(options), json(Map.of("url", url)), Document.class);
  }

  @Override
  public Document read(String id) throws IOException {
    return call("/v1/documents/" + encoded(id), null, Document.class);
  }

  @Override
  public SearchResult search(String id, String query, int limit) throws IOException {
    Parameters parameters = new Parameters().with("q", query).with("limit", limit);
    return call("/v1/documents/" + encoded(id) + "/search" + parameters, null, SearchResult.class);
  }

  @Override
  public Document extractFields(String id, IngestOptions options) throws IOException {
    return call(
        "/v1/documents/" + encoded(id) + "/fields" + reading(options),
        BodyPublishers.noBody(),
        Document.class);
  }

  @Override
  public DocumentListing list(DocumentListing.Query query) throws IOException {
    var filter = query.filter();
    Parameters parameters =
        new Parameters()
            .with("mail", filter.mailOnly())
            .with("sender", filter.sender())
            .with("thread", filter.thread())
            .with("since", filter.since())
            .with("until", filter.until())
            .with("cursor", query.cursor())
            .with("limit", query.limit());
    return call("/v1/documents" + parameters, null, DocumentListing.class);
  }

  @Override
  public ScanResult scan(String text) throws IOException {
    return call("/v1/scan", json(Map.of("text", text)), ScanResult.class);
  }

  @Override
  public CheckedReply verify(String reply) throws IOException {
    return call("/v1/verify", json(Map.of("text", reply)), CheckedReply.class);
  }

  @Override
  public NewTask createChild(SubtaskRequest request) throws IOException {
    return call("/v1/tasks", json(request), NewTask.class);
  }

  @Override
  public List<OfferedTool> tools() throws IOException {
    return call("/v1/tools", null, Offered.class).tools();
  }

  @Override
  public Decision callTool(String tool, ObjectNode arguments) throws IOException {
    BodyPublisher body = BodyPublishers.ofString(Json.write(Map.of("arguments", arguments)));
    return call("/v1/tools/" + encoded(tool), body, Decision.class);
  }

  @Override
  public Optional<OfferedTool> mailTool() throws IOException {
    return call("/v1/mail", null, Offered.class).tools().stream().findFirst();
  }

  @Override
  public Decision sendMail(ObjectNode request) throws IOException {
    return call("/v1/mail", BodyPublishers.ofString(Json.write(request)), Decision.class);
  }

  private record Offered(List<OfferedTool> tools) {}

  private static Parameters reading(IngestOptions options) {
    return new Parameters()
        .with("profile", options.profile())
        .with("fields_only", options.fieldsOnly())
        .with("items", options.items().isEmpty() ? null : String.join("\n", options.items()))
        .with(
            "include",
            options.read().include().stream().map(Extra::code).collect(Collectors.joining(",")))
        .with("main", options.read().mainOnly())
        .with("ocr", options.read().ocr() ? "auto" : "off")
        .with("isolation", options.isolation().code());
  }

  private static BodyPublisher json(Object body) {
    return BodyPublishers.ofString(Json.write(body));
  }

  private <T> T call(String path, @Nullable BodyPublisher body, Class<T> type) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .timeout(ANSWER_TIMEOUT)
            .header("Authorization", "Bearer " + token);
    if (body != null) {
      request.POST(body);
    }
    Instant giveUp = Instant.now().plus(LONGEST_RETRY);
    try {
      while (true) {
        HttpResponse<InputStream> response =
            http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream in = response.body()) {
          if (response.statusCode() == 200 || response.statusCode() == 201) {
            return Json.MAPPER.readValue(in, type);
          }
          long wait =
              response
                  .headers()
                  .firstValue("Retry-After")
                  .filter(value -> value.matches("\\d{1,4}"))
                  .map(Long::parseLong)
                  .orElse(-1L);
          if (wait < 0 || Instant.now().plusSeconds(wait).isAfter(giveUp)) {
            Refusal refusal = Json.MAPPER.readValue(in, Refusal.class);
            throw new Problem(
                response.statusCode(),
                String.valueOf(refusal.code()),
                String.valueOf(refusal.detail()));
          }
          TimeUnit.SECONDS.sleep(Math.max(1, wait));
        }
      }
    } catch (JsonProcessingException e) {
      throw new UnavailableException(
          base + " did not answer as Lazaret does. Check --server, and any proxy in front of it.",
          e);
    } catch (IOException e) {
      throw new UnavailableException(
          "Cannot reach "
              + base
              + " ("
              + e.getClass().getSimpleName()
              + "). Check --server, that 'lazaret serve' runs there, and that Java trusts its certificate.",
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static final class Parameters {
    private final StringJoiner text = new StringJoiner("&", "?", "");

    Parameters with(String name, @Nullable Object value) {
      if (value != null) {
        text.add(name + "=" + encoded(value.toString()));
      }
      return this;
    }

    @Override
    public String toString() {
      return text.toString();
    }
  }
}
