package dev.lazaret.kafka;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Error;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.json.Json;
import dev.lazaret.json.Schemas;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A message on the work topic; {@code schemas/kafka-work.schema.json} describes it. */
record WorkMessage(
    String schema,
    String id,
    byte @Nullable [] content,
    @Nullable Reference file,
    @Nullable String url,
    @Nullable String name,
    @Nullable String contentType,
    @Nullable String profile,
    boolean fieldsOnly,
    @Nullable List<String> items,
    @Nullable Set<Extra> include,
    boolean main,
    @Nullable String ocr,
    IngestOptions.@Nullable Isolation isolation) {

  static final String SCHEMA = "lazaret.work/1";
  private static final String KEY_START = "kafka ";
  private static final ObjectReader STRICT =
      Json.MAPPER
          .reader()
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** A file in the task's folder of bodies. */
  record Reference(String path, String sha256) {}

  static WorkMessage parse(byte[] message) {
    JsonNode json;
    try {
      json = STRICT.readTree(message);
    } catch (IOException e) {
      throw invalid("it is not one JSON value, or it repeats a key");
    }
    if (!json.isObject()) {
      throw invalid("it is not a JSON object");
    }
    // Many serializers write an unset field as null.
    ((ObjectNode) json).removeNulls();
    List<Error> faults = Schemas.named("kafka-work").validate(json);
    if (!faults.isEmpty()) {
      throw invalid(describe(faults.get(0)));
    }
    try {
      return Json.MAPPER.treeToValue(json, WorkMessage.class);
    } catch (JsonProcessingException e) {
      throw invalid("its content is not padded, standard base64");
    }
  }

  /** Describes the fault in our own words, because the validator's would quote the message. */
  private static String describe(Error fault) {
    String key = String.valueOf(fault.getProperty());
    if (fault.getEvaluationPath().toString().contains("oneOf")) {
      return "it needs exactly one of content, file and url";
    }
    return switch (fault.getKeyword()) {
      case "required" -> "it lacks the key " + key;
      case "additionalProperties" ->
          "it has an unknown key" + (key.matches("\\w{1,20}") ? ", " + key : "");
      default -> "the value at " + fault.getInstanceLocation() + " is not allowed";
    };
  }

  private static UndeliverableException invalid(String why) {
    return new UndeliverableException(
        "invalid-message",
        "The message is not valid: " + why + ". See schemas/kafka-work.schema.json.");
  }

  IngestOptions options() {
    return new IngestOptions(
        new ReadOptions(
            Objects.requireNonNullElse(include, Set.of()), main, !"off".equals(ocr), List.of()),
        profile,
        fieldsOnly,
        Objects.requireNonNullElse(isolation, IngestOptions.Isolation.DOCUMENT),
        Objects.requireNonNullElse(items, List.of()));
  }

  String fileName() {
    return Objects.requireNonNullElse(name, file == null ? id : file.path());
  }

  /** The arrival's idempotency key, which no key of the HTTP API can equal. */
  String key() {
    return KEY_START + id + (url == null ? "" : " " + url);
  }

  /** The id of the message behind a key, unless the arrival came another way. */
  static Optional<String> idIn(String key) {
    return key.startsWith(KEY_START) ? Optional.of(key.split(" ")[1]) : Optional.empty();
  }
}
