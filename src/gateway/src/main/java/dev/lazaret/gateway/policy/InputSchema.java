package dev.lazaret.gateway.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import dev.lazaret.json.Schemas;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A tool's pinned schema, read as an allow-list. JSON Schema lets any undeclared key pass, and a
 * server may well act on one, such as {@code cc}.
 */
public final class InputSchema {
  private final ObjectNode root;
  private volatile @Nullable Schema compiled;

  public InputSchema(ObjectNode root) {
    this.root = root;
  }

  public boolean is(ObjectNode schema) {
    return root.equals(schema);
  }

  /** Says where the arguments break the schema, without quoting a value. */
  Optional<Objection> check(ObjectNode arguments, Set<String> named) {
    Optional<Objection> unknown =
        undeclared(arguments, alternatives(List.of(root)), "", named)
            .map(
                path ->
                    Objection.deny(
                        "arguments.unknown",
                        "The tool takes no argument " + quoted(path) + ". Leave it out."));
    try {
      return unknown.or(() -> validate(arguments));
    } catch (RuntimeException | StackOverflowError unusable) {
      return Optional.of(
          Objection.deny(
              "arguments.schema",
              "The tool's schema is not valid JSON Schema, or refers to another document."
                  + " Its server's authors must fix it."));
    }
  }

  private Optional<Objection> validate(ObjectNode arguments) {
    Schema schema = compiled;
    if (schema == null) {
      schema = Schemas.of(root);
      compiled = schema;
    }
    return schema.validate(arguments).stream()
        .findFirst()
        .map(
            fault -> {
              String at = fault.getInstanceLocation().toString();
              String path = fault.getProperty() == null ? at : at + "/" + fault.getProperty();
              return Objection.deny(
                  "arguments.schema",
                  "The argument %s breaks the rule %s of the tool's schema."
                      .formatted(
                          quoted(path.replaceFirst("^/", "").replace('/', '.')),
                          quoted(String.valueOf(fault.getKeyword()))));
            });
  }

  /** The keys that a rule's name stands for. A dot leads into an object. */
  List<String> path(String name) {
    return property(alternatives(List.of(root)), name).isEmpty()
        ? List.of(name.split("\\.", -1))
        : List.of(name);
  }

  /** Whether a value at this path can reach the tool. */
  boolean takes(String name) {
    List<JsonNode> here = alternatives(List.of(root));
    boolean top = true;
    for (String key : path(name)) {
      here = withItems(here);
      List<JsonNode> next = property(here, key);
      if (next.isEmpty()) {
        return open(here, top);
      }
      here = next;
      top = false;
    }
    return true;
  }

  /** The JSON types that the schema names for an argument, or for its items. */
  Set<String> types(String name, boolean ofItems) {
    List<JsonNode> schemas = ofItems ? withItems(at(name)) : at(name);
    return schemas.stream()
        .map(schema -> schema.path("type"))
        .flatMap(type -> ArgumentValues.items(type).stream())
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText)
        .collect(Collectors.toSet());
  }

  /** What the server says that it uses if the argument is left out. */
  Optional<JsonNode> defaultOf(String name) {
    return at(name).stream()
        .filter(schema -> schema.hasNonNull("default"))
        .map(schema -> schema.get("default"))
        .findFirst();
  }

  private List<JsonNode> at(String name) {
    List<JsonNode> here = alternatives(List.of(root));
    for (String key : path(name)) {
      here = property(withItems(here), key);
    }
    return here;
  }

  private Optional<String> undeclared(
      JsonNode value, List<JsonNode> schemas, String path, Set<String> named) {
    if (value.isArray()) {
      List<JsonNode> items = withItems(schemas);
      return value
          .valueStream()
          .flatMap(item -> undeclared(item, items, path, named).stream())
          .findFirst();
    }
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      String name = path + member.getKey();
      List<JsonNode> declared = property(schemas, member.getKey());
      if (declared.isEmpty() && !named.contains(name) && !open(schemas, path.isEmpty())) {
        return Optional.of(name);
      }
      Optional<String> deeper = undeclared(member.getValue(), declared, name + ".", named);
      if (deeper.isPresent()) {
        return deeper;
      }
    }
    return Optional.empty();
  }

  /** An object is free-form if it declares no keys, or if it is nested and asks for more. */
  private static boolean open(List<JsonNode> schemas, boolean top) {
    return schemas.stream().noneMatch(schema -> schema.has("properties"))
        || (!top
            && schemas.stream()
                .anyMatch(
                    schema ->
                        schema.has("patternProperties")
                            || schema.path("additionalProperties").isObject()
                            || schema.path("additionalProperties").asBoolean()));
  }

  private List<JsonNode> property(List<JsonNode> schemas, String key) {
    return alternatives(schemas.stream().map(one -> one.path("properties").path(key)).toList());
  }

  /** The schemas, and those of their items at any depth, since a rule looks through lists. */
  private List<JsonNode> withItems(List<JsonNode> schemas) {
    return reach(schemas, List.of("allOf", "anyOf", "oneOf", "items", "prefixItems"));
  }

  private List<JsonNode> alternatives(List<JsonNode> schemas) {
    return reach(schemas, List.of("allOf", "anyOf", "oneOf"));
  }

  private List<JsonNode> reach(List<JsonNode> start, List<String> keywords) {
    Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<JsonNode> found = new ArrayList<>();
    List<JsonNode> queue = new ArrayList<>(start);
    for (int i = 0; i < queue.size(); i++) {
      JsonNode schema = queue.get(i);
      if (!schema.isMissingNode() && seen.add(schema)) {
        found.add(schema);
        String reference = schema.path("$ref").asText();
        if (reference.equals("#") || reference.startsWith("#/")) {
          queue.add(root.at(reference.substring(1)));
        }
        keywords.forEach(keyword -> queue.addAll(ArgumentValues.items(schema.path(keyword))));
      }
    }
    return found;
  }

  /** A name can be the agent's invention, so only a plain one is repeated. */
  static String quoted(String name) {
    return name.matches("[\\w.$-]{1,80}") ? "'" + name + "'" : "that was given";
  }
}
