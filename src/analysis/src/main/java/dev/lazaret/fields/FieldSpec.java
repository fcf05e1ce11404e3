package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.Pattern;
import com.networknt.schema.Schema;
import dev.lazaret.json.Json;
import dev.lazaret.json.Schemas;
import dev.lazaret.text.Lexicon;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One property of a profile, with its annotations read. */
final class FieldSpec {
  private final String name;
  private final JsonNode node;
  private final FieldType type;
  private final FieldRole role;
  private final @Nullable Pattern search;
  private final java.util.regex.@Nullable Pattern shape;
  private final List<FieldSpec> columns;
  private final Lexicon<Label> headings;
  private final Schema schema;

  private FieldSpec(String name, JsonNode node) {
    this.name = name;
    this.node = node;
    type =
        node.has("x-type")
            ? Json.MAPPER.convertValue(node.get("x-type"), FieldType.class)
            : impliedType(node);
    role =
        node.has("x-role")
            ? Json.MAPPER.convertValue(node.get("x-role"), FieldRole.class)
            : FieldRole.NONE;
    search = node.has("x-pattern") ? Pattern.compile(node.get("x-pattern").asText()) : null;
    shape =
        node.has("pattern") ? java.util.regex.Pattern.compile(node.get("pattern").asText()) : null;
    columns = allOf(node.path("items"));
    headings = Label.lexicon(columns, phrases(node.path("items").path("x-other-labels")));
    schema = Schemas.of(withoutAnnotations(node.deepCopy()));
  }

  /** Removes our annotations, since the validator would warn about each of them. */
  private static JsonNode withoutAnnotations(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().removeIf(entry -> entry.getKey().startsWith("x-"));
    }
    node.forEach(FieldSpec::withoutAnnotations);
    return node;
  }

  /** The properties of an object's schema. */
  static List<FieldSpec> allOf(JsonNode object) {
    return object.path("properties").properties().stream()
        .map(property -> new FieldSpec(property.getKey(), property.getValue()))
        .toList();
  }

  /** An array's strings, each of which may hold several phrases between bars. */
  static List<String> phrases(JsonNode array) {
    var phrases = new ArrayList<String>();
    array.forEach(entry -> phrases.addAll(List.of(entry.asText().split("\\|"))));
    return phrases;
  }

  private static FieldType impliedType(JsonNode node) {
    if (node.has("enum")) {
      return FieldType.ENUM;
    }
    if (node.path("format").asText().equals("date")) {
      return FieldType.DATE;
    }
    return switch (jsonType(node)) {
      case "array" -> FieldType.LIST;
      case "number", "integer" -> FieldType.NUMBER;
      case "boolean" -> FieldType.BOOLEAN;
      default -> node.has("pattern") ? FieldType.IDENTIFIER : FieldType.TEXT;
    };
  }

  private static String jsonType(JsonNode node) {
    JsonNode type = node.path("type");
    return (type.isArray() ? type.path(type.path(0).asText().equals("null") ? 1 : 0) : type)
        .asText();
  }

  String name() {
    return name;
  }

  FieldType type() {
    return type;
  }

  FieldRole role() {
    return role;
  }

  String jsonType() {
    return jsonType(node);
  }

  /** Without any annotation that finds it, a field goes by its title and its name. */
  Map<Rank, List<String>> labels() {
    var labels = new EnumMap<Rank, List<String>>(Rank.class);
    labels.put(Rank.EXCLUDED, phrases(node.path("x-not-labels")));
    labels.put(Rank.LABEL, phrases(node.path("x-labels")));
    labels.put(Rank.WEAK_LABEL, phrases(node.path("x-weak-labels")));
    labels.put(Rank.LAST_LABEL, phrases(node.path("x-last-labels")));
    boolean selfFinding = type == FieldType.LIST || type == FieldType.SUPPLIER_ID || search != null;
    if (!selfFinding && labels.values().stream().allMatch(List::isEmpty)) {
      labels.put(Rank.LABEL, List.of(name, node.path("title").asText(name)));
    }
    return labels;
  }

  /** What finds a value without a label. */
  Optional<Pattern> search() {
    return Optional.ofNullable(search);
  }

  /** The schema's own {@code pattern}. */
  Optional<java.util.regex.Pattern> shape() {
    return Optional.ofNullable(shape);
  }

  /** The field whose value this one's may follow, or the empty string. */
  String follows() {
    return node.path("x-after").path("field").asText();
  }

  List<String> wordsAfter() {
    return phrases(node.path("x-after").path("words"));
  }

  List<String> paths() {
    return phrases(node.path("x-paths"));
  }

  JsonNode choices() {
    return node.path("enum");
  }

  List<FieldSpec> columns() {
    return columns;
  }

  Lexicon<Label> headings() {
    return headings;
  }

  boolean isUnverified() {
    return role == FieldRole.BANK
        || type == FieldType.IBAN
        || type == FieldType.BIC
        || type == FieldType.SUPPLIER_ID;
  }

  boolean accepts(JsonNode value) {
    return schema.validate(value).isEmpty();
  }
}
