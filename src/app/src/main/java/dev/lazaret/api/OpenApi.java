package dev.lazaret.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.json.Json;
import dev.lazaret.json.Schemas;

/** The API's description as one JSON document that refers to nothing outside itself. */
public final class OpenApi {
  private OpenApi() {}

  public static JsonNode description() {
    ObjectNode api = Json.MAPPER.valueToTree(Schemas.yaml("openapi"));
    api.remove("x-shared");
    String document =
        Schemas.named("document")
            .getSchemaNode()
            .toString()
            .replace("\"$ref\":\"#", "\"$ref\":\"#/components/schemas/Document");
    api.withObject("/components/schemas")
        .set("Document", Json.read(document, ObjectNode.class).without("$schema"));
    return api;
  }
}
