package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Rewrites a schema from Pydantic, Zod or OpenAPI so that each property has one type, and an object
 * inside another becomes properties with dotted names. References must be resolved already.
 */
final class PlainSchema {
  /** Holds the names that lead to a nested property. No operator's key starts with a dollar. */
  static final String PATH = "$path";

  /** Of several types the one that carries the least prose is read. */
  private static final List<String> PREFERRED =
      List.of("object", "array", "number", "integer", "boolean", "string");

  private static final List<String> LABELS =
      List.of("x-labels", "x-weak-labels", "x-last-labels", "x-pattern");

  /** Marks a property that may be absent, although its object requires it. */
  private static final String NULLABLE = "nullable";

  private PlainSchema() {}

  static JsonNode of(JsonNode schema) {
    if (!schema.isObject()) {
      return schema;
    }
    ObjectNode node = withOneType(schema);
    node.remove(List.of(NULLABLE, "discriminator", "example"));
    if (node.path("format").asText().equals("date-time")) {
      node.put("format", "date").remove("pattern");
    }
    if (node.has("items")) {
      node.set("items", of(node.get("items")));
    }
    if (node.path("properties").isObject()) {
      flatten(node);
    }
    return node;
  }

  private static ObjectNode withOneType(JsonNode schema) {
    ObjectNode own = schema.deepCopy();
    ObjectNode node = Json.MAPPER.createObjectNode();
    own.path("allOf").forEach(part -> merge(node, part.isObject() ? withOneType(part) : part));
    for (String keyword : List.of("anyOf", "oneOf")) {
      if (own.path(keyword).isArray()) {
        merge(node, union(own.get(keyword)));
      }
    }
    merge(node, own.remove(List.of("allOf", "anyOf", "oneOf")));
    if (node.has("const")) {
      JsonNode only = node.remove("const");
      node.putArray("enum").add(only);
    }
    if (node.path("type").isArray()) {
      List<String> types = node.get("type").valueStream().map(JsonNode::asText).toList();
      node.put(NULLABLE, types.contains("null"));
      node.put("type", PREFERRED.stream().filter(types::contains).findFirst().orElse("null"));
    }
    if (node.get("enum") instanceof ArrayNode choices
        && choices.valueStream().anyMatch(JsonNode::isNull)) {
      choices.removeNulls();
      node.put(NULLABLE, true);
    }
    return node;
  }

  private static ObjectNode union(JsonNode branches) {
    List<ObjectNode> present =
        branches
            .valueStream()
            .filter(branch -> branch.isObject() && !isAbsence(branch))
            .map(PlainSchema::withOneType)
            .toList();
    ObjectNode node = Json.MAPPER.createObjectNode();
    if (present.size() > 1 && present.stream().allMatch(branch -> branch.has("enum"))) {
      ArrayNode choices = node.putArray("enum");
      present.forEach(branch -> branch.get("enum").forEach(choices::add));
    } else if (present.size() > 1 && present.stream().allMatch(one -> one.has("properties"))) {
      // The document decides which of the objects it is, so each property is optional.
      ObjectNode properties = node.putObject("properties");
      for (ObjectNode branch : present) {
        branch
            .get("properties")
            .forEachEntry(
                (name, one) -> properties.withObjectProperty(name).withArray("anyOf").add(one));
      }
    } else {
      present.stream().min(Comparator.comparing(PlainSchema::preference)).ifPresent(node::setAll);
    }
    return present.size() < branches.size() ? node.put(NULLABLE, true) : node;
  }

  /** Zod 3 writes "undefined" as a schema that nothing fits. */
  private static boolean isAbsence(JsonNode branch) {
    return branch.path("type").asText().equals("null")
        || branch.path("const").isNull()
        || (branch.has("not") && branch.get("not").isEmpty());
  }

  private static int preference(JsonNode branch) {
    int index = PREFERRED.indexOf(branch.path("type").asText());
    return index < 0 ? PREFERRED.size() : index;
  }

  private static void merge(ObjectNode target, JsonNode part) {
    for (Map.Entry<String, JsonNode> entry : part.properties()) {
      JsonNode earlier = target.get(entry.getKey());
      if (entry.getKey().equals("properties")
          && earlier instanceof ObjectNode properties
          && entry.getValue() instanceof ObjectNode more) {
        properties.setAll(more);
      } else if (entry.getKey().equals("required") && earlier instanceof ArrayNode required) {
        entry.getValue().forEach(required::add);
      } else {
        target.set(entry.getKey(), entry.getValue().deepCopy());
      }
    }
  }

  private static void flatten(ObjectNode object) {
    List<String> wanted = FieldSpec.phrases(object.path("required"));
    ObjectNode flat = Json.MAPPER.createObjectNode();
    ArrayNode required = Json.MAPPER.createArrayNode();
    for (Map.Entry<String, JsonNode> entry : object.get("properties").properties()) {
      String name = entry.getKey();
      JsonNode property = of(entry.getValue());
      boolean needed = wanted.contains(name) && !mayBeAbsent(entry.getValue());
      if (property.path("properties").isEmpty()) {
        flat.set(name, property);
        if (needed) {
          required.add(name);
        }
        continue;
      }
      for (Map.Entry<String, JsonNode> inner : property.get("properties").properties()) {
        if (inner.getValue() instanceof ObjectNode leaf) {
          JsonNode below = leaf.path(PATH);
          ArrayNode path = leaf.putArray(PATH).add(name);
          below.forEach(path::add);
          flat.set(name + "." + inner.getKey(), leaf);
          if (below.isEmpty()) {
            path.add(inner.getKey());
          }
        }
      }
      if (needed) {
        property.path("required").forEach(inner -> required.add(name + "." + inner.asText()));
      }
    }
    object.set("properties", flat);
    if (object.path("required").isArray()) {
      object.set("required", required);
    }
  }

  private static boolean mayBeAbsent(JsonNode property) {
    return property.isObject()
        && (property.has("default") || withOneType(property).path(NULLABLE).asBoolean());
  }

  /**
   * The labels of a nested property that has none. "Seller" and "Seller name" both announce
   * seller.name, but a bare "City" only does if no other property is called so.
   */
  static List<String> nestedLabels(JsonNode property, JsonNode siblings) {
    List<String> path = FieldSpec.phrases(property.path(PATH));
    if (path.isEmpty() || LABELS.stream().anyMatch(property::has)) {
      return List.of();
    }
    String leaf = path.get(path.size() - 1);
    String parent = path.get(path.size() - 2);
    var labels = new ArrayList<>(List.of(parent + " " + leaf));
    long namesakes =
        siblings.properties().stream()
            .filter(sibling -> ("." + sibling.getKey()).endsWith("." + leaf))
            .count();
    if (leaf.equals("name")) {
      labels.add(parent);
    } else if (namesakes == 1) {
      labels.add(leaf);
    }
    return labels;
  }
}
