package dev.lazaret.gateway.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import dev.lazaret.gateway.client.CredentialMask;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.injection.ScanResult;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Handling;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.wire.MarkupSigns;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Spools;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a server sent through the pipeline. Its promise: whatever it returns is built afresh
 * from the pipeline's documents, and credentials are masked before anything is stored.
 */
public record ContentCleaner(Pipeline pipeline, Supplier<Handling> handling, CredentialMask mask) {
  private static final Reason UNKNOWN_PART =
      new Reason(
          "unsupported-content",
          "The server sent a part that is not text or a file as MCP has them.");
  private static final Reason TOO_MANY_PARTS =
      new Reason("too-many-parts", "The answer has too many files. Ask for fewer at once.");

  /** Each file takes a sandbox. */
  private static final int MOST_PARTS = 50;

  /** The keys under which the SDKs repeat a text result as a structured one. */
  private static final List<String> WRAPPERS = List.of("result", "content", "text");

  /** The response to a tool call as a result. A protocol error becomes a tool's error. */
  public static JsonNode resultOf(JsonNode response) {
    if (response.at("/result/resultType").asText().equals("input_required")) {
      return failure("The server asked for sampling or elicitation, which Lazaret refused.");
    }
    JsonNode error = response.path("error");
    if (!response.hasNonNull("error")) {
      return response.path("result");
    }
    return failure(
        (error.isObject() ? error.path("message") : error).asText()
            + (error.hasNonNull("data") ? "\n\n" + Json.write(error.get("data")) : ""));
  }

  public static ObjectNode failure(String text) {
    ObjectNode result = JsonRpc.object().put("isError", true);
    result.putArray("content").addObject().put("type", "text").put("text", text);
    return result;
  }

  /**
   * Cleans and records a tool's result.
   *
   * @param source names the documents, and must be our own words
   */
  public ToolOutput result(Context reader, String source, JsonNode result) {
    var answer = new Answer(reader, source);
    List<ContentPart> parts = ContentPart.of(result);
    List<Document> shown = new ArrayList<>();
    parts.stream().limit(MOST_PARTS).forEach(part -> shown.add(answer.record(part)));
    if (parts.size() > MOST_PARTS) {
      shown.add(answer.refuse(TOO_MANY_PARTS));
    }
    JsonNode raw = result.path("structuredContent");
    JsonNode structured = null;
    if (result.hasNonNull("structuredContent")) {
      if (parts.size() == 1 && parts.get(0) instanceof ContentPart.Text text) {
        structured = repeated(raw, text.text(), shown.get(0));
      }
      if (structured == null) {
        Document own = answer.json(ContentPart.withoutFiles(raw, parts));
        structured = parsed(own, raw).orElse(null);
        if (shown.isEmpty() || structured == null || own.verdict() != Verdict.CLEAN) {
          shown.add(own);
        }
      }
    }
    if (shown.isEmpty()) {
      shown.add(answer.record(new ContentPart.Text("")));
    }
    return answer.output(shown, structured, result.path("isError").asBoolean());
  }

  /** Cleans each string of a server's request or listing, and records nothing. */
  public Optional<JsonNode> metadata(Context reader, JsonNode raw) {
    return parsed(examine(reader, raw), raw);
  }

  Document examine(Context reader, JsonNode raw) {
    String text = Json.write(mask.apply(raw));
    try (var unused = Spools.open()) {
      return pipeline.examine(Arrival.ofText(text, reader), handlingOf(text), null).document();
    }
  }

  /** The cleaned JSON, unless it was withheld or is no longer what it was. */
  Optional<JsonNode> parsed(Document document, JsonNode raw) {
    return Optional.ofNullable(document.text())
        .map(JsonRpc::parse)
        .filter(cleaned -> cleaned.getNodeType() == raw.getNodeType())
        .map(mask::apply);
  }

  /** A structured result that only repeats the text needs no document of its own. */
  private @Nullable JsonNode repeated(JsonNode raw, String text, Document cleaned) {
    if (cleaned.text() == null) {
      return null;
    }
    for (String key : WRAPPERS) {
      if (raw.size() == 1 && text.equals(raw.path(key).textValue())) {
        return JsonRpc.object().put(key, mask.apply(ScanResult.of(cleaned).text()));
      }
    }
    return raw.equals(JsonRpc.parse(text)) ? parsed(cleaned, raw).orElse(null) : null;
  }

  /** Markup and escapes can spell a secret that shows only once the pipeline has decoded them. */
  private Handling handlingOf(String text) {
    return MarkupSigns.in(text) || text.contains("\\u")
        ? handling.get().masking(mask.secrets())
        : handling.get();
  }

  /** The documents of one answer. */
  private final class Answer {
    private final Context reader;
    private final String source;
    private final List<Document> documents = new ArrayList<>();
    private boolean masked;

    Answer(Context reader, String source) {
      this.reader = reader;
      this.source = source;
    }

    Document record(ContentPart part) {
      if (part instanceof ContentPart.Text text) {
        return scan(masked(text.text()));
      }
      if (part instanceof ContentPart.Links links) {
        return json(links.links());
      }
      if (!(part instanceof ContentPart.File file)) {
        return refuse(UNKNOWN_PART);
      }
      byte[] bytes;
      try {
        bytes =
            file.base64()
                ? Base64.getDecoder().decode(file.data().replaceAll("\\s", ""))
                : file.data().getBytes(UTF_8);
      } catch (IllegalArgumentException notBase64) {
        return refuse(UNKNOWN_PART);
      }
      var content = OutsideBytes.of(masked(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1));
      String name = file.uri().isEmpty() ? source : masked(file.uri());
      return ingest(
          Arrival.of(Channel.UPLOAD, name, content, reader)
              .declaredAs(file.type().isEmpty() ? null : masked(file.type())),
          handling.get().masking(mask.secrets()));
    }

    Document json(JsonNode raw) {
      JsonNode safe = mask.apply(raw);
      masked |= !safe.equals(raw);
      return scan(Json.write(safe));
    }

    Document refuse(Reason why) {
      return ingest(Arrival.refused(Channel.SCAN, source, reader, why), handling.get());
    }

    private Document scan(String text) {
      return ingest(
          Arrival.of(Channel.SCAN, source, OutsideBytes.of(text.getBytes(UTF_8)), reader)
              .declaredAs(MarkupSigns.SCANNED_TYPE),
          handlingOf(text));
    }

    private Document ingest(Arrival arrival, Handling how) {
      try (var unused = Spools.open()) {
        Document document = pipeline.ingest(arrival, how);
        documents.add(document);
        return document;
      }
    }

    private String masked(String text) {
      String safe = mask.apply(text);
      masked |= !safe.equals(text);
      return safe;
    }

    /** A withheld part flags the others, as an attachment flags its mail. */
    ToolOutput output(List<Document> shown, @Nullable JsonNode structured, boolean error) {
      String text = masked(shown.stream().map(Fence::render).collect(Collectors.joining("\n")));
      Document worst =
          documents.stream().max(Comparator.comparing(Document::verdict)).orElseThrow();
      boolean withheld = documents.stream().allMatch(one -> one.verdict().withheld());
      Verdict verdict = worst.verdict();
      if (verdict.withheld() && !withheld) {
        verdict = Verdict.FLAGGED;
      } else if (verdict == Verdict.CLEAN && masked) {
        verdict = Verdict.SANITIZED;
      }
      return new ToolOutput(
          Document.EXTERNAL,
          verdict,
          withheld ? worst.reason() : null,
          text,
          structured,
          error,
          documents.stream().map(Document::id).toList());
    }
  }
}
