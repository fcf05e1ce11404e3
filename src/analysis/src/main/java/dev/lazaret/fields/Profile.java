package dev.lazaret.fields;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.SchemaException;
import dev.lazaret.error.UsageException;
import dev.lazaret.json.Json;
import dev.lazaret.json.Schemas;
import dev.lazaret.text.BundledFiles;
import dev.lazaret.text.Lexicon;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The fields to extract: a JSON Schema with the annotations of {@code profile.schema.json}. */
public final class Profile {
  private static final List<String> BUILT_IN = List.of("invoice", "quotation");
  public static final String SUFFIX = ".schema.json";

  /** The definitions that the built-in profiles share, and that an operator's may refer to. */
  private static final String SHARED = "commerce";

  /** Only a profile that refers to itself is nested deeper than this. */
  private static final int DEEPEST = 48;

  private static final Map<List<Object>, Profile> BUILT = new ConcurrentHashMap<>();

  private final List<FieldSpec> fields;
  private final List<String> required;
  private final Lexicon<Label> labels;
  private final FieldSettings settings;

  private Profile(JsonNode schema, FieldSettings settings) {
    this.settings = settings;
    fields = FieldSpec.allOf(schema);
    required = FieldSpec.phrases(schema.path("required"));
    labels = Label.lexicon(fields, FieldSpec.phrases(schema.path("x-other-labels")));
  }

  /** One of the profiles that come with Lazaret. */
  public static Profile bundled(String name, FieldSettings assumed) {
    if (!BUILT_IN.contains(name)) {
      throw new UsageException(
          "There is no such profile. Use invoice, quotation, or the NAME of a file profiles/NAME"
              + SUFFIX
              + " in Lazaret's home.");
    }
    return BUILT.computeIfAbsent(
        List.of(name, assumed), key -> new Profile(resolved(builtIn(name)), assumed));
  }

  List<FieldSpec> fields() {
    return fields;
  }

  List<String> required() {
    return required;
  }

  Lexicon<Label> labels() {
    return labels;
  }

  /** Whether a folded text is nothing but the heading of a list's column. */
  boolean isHeading(String folded) {
    return fields.stream()
        .map(field -> field.headings().matchAt(folded, 0, folded.length()))
        .anyMatch(match -> match != null && match.end() == folded.length());
  }

  FieldSettings settings() {
    return settings;
  }

  /** Errors call the file by {@code name}, since they may reach an agent. */
  public static Profile parse(byte[] json, String name, FieldSettings assumed) throws IOException {
    try {
      JsonNode schema = resolved(Json.MAPPER.readTree(json));
      String faults =
          Schemas.named("profile").validate(schema).stream()
              .map(fault -> "\n  " + fault.getInstanceLocation() + ": " + fault.getMessage())
              .collect(Collectors.joining());
      if (!faults.isEmpty()) {
        throw new UsageException(
            name + " is not a valid profile; docs/fields.md lists the keys." + faults);
      }
      return new Profile(schema, assumed);
    } catch (JsonProcessingException e) {
      throw new UsageException(
          name + " is not valid JSON near line " + e.getLocation().getLineNr() + ".", e);
    } catch (IllegalArgumentException | PatternSyntaxException | SchemaException e) {
      throw new UsageException(name + " is not a valid profile: " + e.getMessage(), e);
    }
  }

  private static JsonNode builtIn(String name) {
    return Json.read(
        BundledFiles.text(Profile.class, "/schemas/profiles/" + name + SUFFIX), JsonNode.class);
  }

  private static JsonNode resolved(JsonNode schema) {
    JsonNode used =
        schema instanceof ObjectNode object ? object.deepCopy().without("definitions") : schema;
    return PlainSchema.of(resolved(used, schema, builtIn(SHARED), 0));
  }

  /** The node with each reference replaced by its target. Keys beside a reference override it. */
  private static JsonNode resolved(JsonNode node, JsonNode root, JsonNode shared, int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException("its references form a circle.");
    }
    if (node.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(
              node.valueStream().map(entry -> resolved(entry, root, shared, depth + 1)).toList());
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode copy = Json.MAPPER.createObjectNode();
    if (node.has("$ref")) {
      String[] parts = node.get("$ref").asText().split("#", 2);
      JsonNode file = parts[0].isEmpty() ? root : shared;
      boolean known = parts.length == 2 && (parts[0].isEmpty() || parts[0].equals(SHARED + SUFFIX));
      if (!known || !file.at(parts[1]).isObject()) {
        throw new IllegalArgumentException(
            node.get("$ref") + " is neither in this file nor in " + SHARED + SUFFIX + ".");
      }
      copy.setAll((ObjectNode) resolved(file.at(parts[1]), file, shared, depth + 1));
    }
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (!entry.getKey().startsWith("$")) {
        copy.set(entry.getKey(), resolved(entry.getValue(), root, shared, depth + 1));
      }
    }
    return copy;
  }
}
