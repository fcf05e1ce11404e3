package dev.lazaret.gateway.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.spec.HttpHeaders;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** What each request carries in the revision that has no handshake. */
final class StatelessRequests {
  private StatelessRequests() {}

  static ObjectNode withMeta(ObjectNode params, ObjectNode client) {
    ObjectNode copy = params.deepCopy();
    ObjectNode meta = copy.withObjectProperty("_meta");
    meta.put(JsonRpc.META + "protocolVersion", JsonRpc.STATELESS_VERSION);
    meta.set(JsonRpc.META + "clientInfo", client);
    meta.putObject(JsonRpc.META + "clientCapabilities");
    return copy;
  }

  /** The schema is that of the tool which is called, and may ask for arguments as headers. */
  static Map<String, String> headers(String method, JsonNode params, JsonNode schema) {
    Map<String, String> headers = new HashMap<>();
    headers.put(HttpHeaders.PROTOCOL_VERSION, JsonRpc.STATELESS_VERSION);
    headers.put("Mcp-Method", method);
    JsonNode name = params.path(params.has("name") ? "name" : "uri");
    if (name.isTextual()) {
      headers.put("Mcp-Name", encoded(name.asText()));
    }
    mirror(schema, params.path("arguments"), headers);
    return headers;
  }

  private static void mirror(JsonNode schema, JsonNode value, Map<String, String> headers) {
    String header = schema.path("x-mcp-header").asText();
    if (header.matches("[\\w-]+") && value.isValueNode() && !value.isNull()) {
      headers.put("Mcp-Param-" + header, encoded(value.asText()));
    }
    schema
        .path("properties")
        .properties()
        .forEach(one -> mirror(one.getValue(), value.path(one.getKey()), headers));
  }

  private static String encoded(String value) {
    return value.matches("[ -~]*") && value.equals(value.strip()) && !value.startsWith("=?")
        ? value
        : "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
  }
}
