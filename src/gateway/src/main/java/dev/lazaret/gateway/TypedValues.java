package dev.lazaret.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lazaret.document.Fence;
import dev.lazaret.document.MarkdownText;
import dev.lazaret.gateway.server.ToolOutput;
import dev.lazaret.json.Json;
import java.util.regex.Pattern;

/** Takes the prose out of a tool's result, for a task that may see fields only. */
final class TypedValues {
  private static final TextNode WITHHELD = TextNode.valueOf("[withheld: text]");

  /** An id, a date, an amount, an address or a status. */
  private static final Pattern TOKEN = Pattern.compile("[\\w.:/@+-]{0,64}");

  private static final Pattern WORD = Pattern.compile("[A-Z]?[a-z]{2,}|[A-Z]{2,}");

  /** More words than this, however they are joined, can be a sentence. */
  private static final int MOST_WORDS = 4;

  private static final Pattern UUID = Pattern.compile("\\p{XDigit}[\\p{XDigit}-]{7,63}");

  private TypedValues() {}

  static ToolOutput of(ToolOutput output) {
    JsonNode structured = output.structured() == null ? null : typed(output.structured());
    String body =
        structured == null
            ? "This task sees typed values only, and the result has none."
            : MarkdownText.fenced(Json.write(structured), "json");
    return new ToolOutput(
        output.origin(),
        output.verdict(),
        output.reason(),
        Fence.around(body, "verdict: " + output.verdict().code()),
        structured,
        output.error(),
        output.documents());
  }

  private static JsonNode typed(JsonNode value) {
    if (value.isObject()) {
      ObjectNode kept = Json.MAPPER.createObjectNode();
      value
          .propertyStream()
          .filter(member -> isToken(member.getKey()))
          .forEach(member -> kept.set(member.getKey(), typed(member.getValue())));
      return kept;
    }
    if (value.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(value.valueStream().map(TypedValues::typed).toList());
    }
    return !value.isTextual() || isToken(value.asText()) ? value : WITHHELD;
  }

  private static boolean isToken(String text) {
    return UUID.matcher(text).matches()
        || (TOKEN.matcher(text).matches() && WORD.matcher(text).results().count() <= MOST_WORDS);
  }
}
