package dev.lazaret.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes fields in few tokens: a line for each, and a table for a list of objects. The fence gives
 * the origin once, and of a location only a later page is kept.
 */
public final class FieldSummary {
  private static final Set<String> LEFT_OUT = Set.of("value", "origin", "location");

  private FieldSummary() {}

  /** The fields of the document and of each attachment, each in its fence. */
  public static String fenced(Document document) {
    return Fence.alone(document.withOnly(markdown(document.fields()), List.of()))
        + document.attachments().stream().map(FieldSummary::fenced).collect(Collectors.joining());
  }

  private static String markdown(Map<String, Field> fields) {
    var out = new StringBuilder();
    fields.forEach(
        (name, field) -> {
          JsonNode json = Json.MAPPER.valueToTree(field);
          out.append(MarkdownText.atLineStart(MarkdownText.inline(name))).append(':');
          if (isTable(field.value())) {
            out.append(remarks(json)).append("\n\n").append(table(field.value())).append("\n\n");
          } else {
            int page = json.at("/location/page").asInt(1);
            out.append(' ').append(cell(json)).append(page > 1 ? " (page " + page + ")\n" : "\n");
          }
        });
    return out.toString().strip();
  }

  private static boolean isTable(JsonNode value) {
    return value.isArray()
        && !value.isEmpty()
        && value.valueStream().allMatch(row -> row.isObject() && !isField(row));
  }

  private static boolean isField(JsonNode node) {
    return node.has("value") && node.path("origin").isTextual();
  }

  private static String table(JsonNode rows) {
    List<String> columns =
        rows.valueStream()
            .flatMap(JsonNode::propertyStream)
            .map(Map.Entry::getKey)
            .distinct()
            .toList();
    return Stream.concat(
            Stream.of(
                columns.stream().map(MarkdownText::inline), columns.stream().map(column -> "-")),
            rows.valueStream().map(row -> columns.stream().map(column -> cell(row.path(column)))))
        .map(cells -> cells.collect(Collectors.joining("|", "|", "|")))
        .collect(Collectors.joining("\n"));
  }

  private static String cell(JsonNode node) {
    if (isField(node)) {
      return cell(node.path("value")) + remarks(node);
    }
    if (node.isArray()) {
      return node.valueStream().map(FieldSummary::cell).collect(Collectors.joining("; "));
    }
    return node.isObject() ? pairs(node.propertyStream()) : MarkdownText.inline(node.asText());
  }

  /** All that qualifies a value, such as "verified: false". */
  private static String remarks(JsonNode field) {
    String remarks = pairs(field.propertyStream().filter(key -> !LEFT_OUT.contains(key.getKey())));
    return remarks.isEmpty() ? "" : " (" + remarks + ")";
  }

  private static String pairs(Stream<Map.Entry<String, JsonNode>> entries) {
    return entries
        .map(entry -> MarkdownText.inline(entry.getKey()) + ": " + cell(entry.getValue()))
        .collect(Collectors.joining(", "));
  }
}
