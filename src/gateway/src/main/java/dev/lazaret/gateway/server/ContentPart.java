package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A raw part of a tool's result, which becomes one document. */
sealed interface ContentPart {
  /** Text of these types is a document whose reader decides what it shows. */
  Pattern DOCUMENT_TYPES = Pattern.compile("(?i)html|xml|rfc822|rtf|calendar");

  /** Text blocks in a row are read as one text, since an order or a secret can span them. */
  record Text(String text) implements ContentPart {}

  /** A picture, a sound or an embedded resource. Its URI and type may be empty. */
  record File(String uri, String type, String data, boolean base64) implements ContentPart {}

  record Links(ArrayNode links) implements ContentPart {}

  record Unknown() implements ContentPart {}

  static List<ContentPart> of(JsonNode result) {
    JsonNode content = result.path("content");
    if (!result.isObject() || (result.hasNonNull("content") && !content.isArray())) {
      return List.of(new Unknown());
    }
    List<ContentPart> parts = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    ArrayNode links = Json.MAPPER.createArrayNode();
    for (JsonNode block : content) {
      if (block.path("type").asText().equals("resource_link")) {
        links.add(JsonRpc.only(block, "uri", "name", "title", "description", "mimeType"));
        continue;
      }
      ContentPart part = ofBlock(block);
      if (part instanceof Text text) {
        texts.add(text.text());
      } else {
        join(texts, parts);
        parts.add(part);
      }
    }
    join(texts, parts);
    if (!links.isEmpty()) {
      parts.add(new Links(links));
    }
    return parts;
  }

  private static void join(List<String> texts, List<ContentPart> parts) {
    if (!texts.isEmpty()) {
      parts.add(new Text(String.join("\n\n", texts)));
      texts.clear();
    }
  }

  private static ContentPart ofBlock(JsonNode block) {
    JsonNode resource = block.path("resource");
    String uri = resource.path("uri").asText();
    String type = resource.path("mimeType").asText();
    return switch (block.path("type").asText()) {
      case "text" ->
          block.path("text").isTextual() ? new Text(block.get("text").asText()) : new Unknown();
      case "image", "audio" ->
          new File("", block.path("mimeType").asText(), block.path("data").asText(), true);
      case "resource" -> {
        if (!resource.path("text").isTextual()) {
          yield new File(uri, type, resource.path("blob").asText(), true);
        }
        String text = resource.get("text").asText();
        // The text is already decoded, whatever encoding it declares inside.
        yield DOCUMENT_TYPES.matcher(type).find()
            ? new File(uri, type.split(";", 2)[0] + "; charset=utf-8", text, false)
            : new Text(text);
      }
      default -> new Unknown();
    };
  }

  /** A structured result can repeat a file's bytes, which would then pass unread. */
  static JsonNode withoutFiles(JsonNode node, List<ContentPart> parts) {
    if (node.isObject()) {
      ObjectNode copy = JsonRpc.object();
      node.properties().forEach(one -> copy.set(one.getKey(), withoutFiles(one.getValue(), parts)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.MAPPER.createArrayNode();
      node.forEach(item -> copy.add(withoutFiles(item, parts)));
      return copy;
    }
    boolean repeats =
        node.isTextual()
            && !node.asText().isEmpty()
            && parts.stream()
                .anyMatch(
                    part ->
                        part instanceof File file
                            && file.base64()
                            && file.data().equals(node.asText()));
    return repeats ? TextNode.valueOf("[removed: file]") : node;
  }
}
