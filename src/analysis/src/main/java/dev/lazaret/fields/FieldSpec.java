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
  static final Pattern MAIL_ADDRESS =
      Pattern.compile("[\\pL0-9][\\pL0-9._%+'-]*@[\\pL0-9-]+(?:\\.[\\pL0-9-]+)+");

  /** A field of this name takes a document's only address, even without a label. */
  private static final String ANY_ADDRESS = "(?i)(contact_?)?e?_?mail(_?address)?";

  private final String name;
  private final JsonNode node;
  private final FieldType type;
  private final FieldRole role;
  private final @Nullable Pattern search;
  private final java.util.regex.@Nullable Pattern shape;
  private final List<FieldSpec> columns;
  private final Lexicon<Label> headings;
  private final Schema schema;
  private final List<String> nestedLabels;
  private final @Nullable FieldSpec element;

  private FieldSpec(String name, JsonNode node, List<String> nestedLabels) {
    this.nestedLabels = nestedLabels;
    if (node.path("type").asText().equals("object")) {
      throw new IllegalArgumentException(
          "'" + name + "' is an object without properties. List them, or leave it out.");
    }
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
    element =
        type == FieldType.LIST && columns.isEmpty()
            ? new FieldSpec(name, node.path("items"), List.of())
            : null;
    headings = Label.lexicon(columns, phrases(node.path("items").path("x-other-labels")));
    schema = Schemas.of(withoutAnnotations(node.deepCopy()));
  }

  /** Removes our annotations, since the validator would warn about each of them. */
  private static JsonNode withoutAnnotations(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().removeIf(entry -> entry.getKey().startsWith("x-"));
      object.remove(PlainSchema.PATH);
    }
    node.forEach(FieldSpec::withoutAnnotations);
    return node;
  }

  /** The properties of an object's schema. */
  static List<FieldSpec> allOf(JsonNode object) {
    return object.path("properties").properties().stream()
        .map(
            property ->
                new FieldSpec(
                    property.getKey(),
                    property.getValue(),
                    PlainSchema.nestedLabels(property.getValue(), object.path("properties"))))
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
    if (isMailAddress(node)) {
      return FieldType.TEXT;
    }
    return switch (node.path("type").asText()) {
      case "array" -> FieldType.LIST;
      case "number", "integer" -> FieldType.NUMBER;
      case "boolean" -> FieldType.BOOLEAN;
      default -> node.has("pattern") ? FieldType.IDENTIFIER : FieldType.TEXT;
    };
  }

  private static boolean isMailAddress(JsonNode node) {
    return node.path("format").asText().matches("(idn-)?email");
  }

  boolean isMailAddress() {
    return isMailAddress(node);
  }

  /** The names that lead to it in the operator's schema. */
  List<String> path() {
    return node.has(PlainSchema.PATH) ? phrases(node.get(PlainSchema.PATH)) : List.of(name);
  }

  /** What each entry is, in a list of single values. */
  Optional<FieldSpec> element() {
    return Optional.ofNullable(element);
  }

  /** The operator's words about it, for a model. */
  String description() {
    return node.path("description").asText(node.path("title").asText());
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
    return node.path("type").asText();
  }

  /** Without any annotation that finds it, a field goes by its title and its name. */
  Map<Rank, List<String>> labels() {
    var labels = new EnumMap<Rank, List<String>>(Rank.class);
    labels.put(Rank.EXCLUDED, phrases(node.path("x-not-labels")));
    labels.put(Rank.LABEL, phrases(node.path("x-labels")));
    labels.put(Rank.WEAK_LABEL, phrases(node.path("x-weak-labels")));
    labels.put(Rank.LAST_LABEL, phrases(node.path("x-last-labels")));
    boolean selfFinding = !columns.isEmpty() || type == FieldType.SUPPLIER_ID || search != null;
    if (!selfFinding && labels.values().stream().allMatch(List::isEmpty)) {
      labels.put(
          Rank.LABEL,
          nestedLabels.isEmpty() ? List.of(name, node.path("title").asText(name)) : nestedLabels);
    }
    return labels;
  }

  /** What finds a value without a label. */
  Optional<Pattern> search() {
    boolean anyAddress = search == null && isMailAddress() && name.matches(ANY_ADDRESS);
    return Optional.ofNullable(anyAddress ? MAIL_ADDRESS : search);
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
