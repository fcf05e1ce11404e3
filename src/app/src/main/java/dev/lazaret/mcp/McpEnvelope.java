package dev.lazaret.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a transport must know of a message. A call's arguments are skipped, and never held. */
record McpEnvelope(@Nullable Object id, @Nullable String method, @Nullable Parameters params) {
  static final McpEnvelope UNREADABLE = new McpEnvelope(null, null, null);

  private static final ObjectReader READER =
      new ObjectMapper()
          .readerFor(McpEnvelope.class)
          .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  record Parameters(
      @Nullable String name,
      @Nullable Object requestId,
      @JsonProperty("_meta") @Nullable Meta meta) {}

  record Meta(
      @JsonProperty(MetaKeys.PROTOCOL_VERSION) @Nullable String revision,
      @Nullable Object progressToken) {}

  static McpEnvelope of(String message) {
    try {
      return Objects.requireNonNullElse(READER.readValue(message), UNREADABLE);
    } catch (JsonProcessingException malformed) {
      // The endpoint tells the client what is wrong.
      return UNREADABLE;
    }
  }

  boolean isToolCall() {
    return id != null && "tools/call".equals(method);
  }

  @Nullable String toolName() {
    return params == null ? null : params.name();
  }

  /** Only revisions without a handshake name themselves in each request. */
  @Nullable String revision() {
    return params == null || params.meta() == null ? null : params.meta().revision();
  }

  @Nullable Object progressToken() {
    return !isToolCall() || params == null || params.meta() == null
        ? null
        : params.meta().progressToken();
  }

  /** The id of the request that this message cancels. */
  @Nullable Object cancels() {
    return "notifications/cancelled".equals(method) && params != null ? params.requestId() : null;
  }
}
