package dev.lazaret.fields;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.document.Document;
import dev.lazaret.document.Field;
import dev.lazaret.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives fields the nesting that {@link PlainSchema} took from their profile. */
final class NestedFields {
  private NestedFields() {}

  static Map<String, Field> of(Profile profile, Map<String, Field> flat) {
    var nested = new LinkedHashMap<String, Field>();
    for (FieldSpec spec : profile.fields()) {
      Field field = flat.get(spec.name());
      List<String> path = spec.path();
      if (field != null && path.size() == 1) {
        nested.put(spec.name(), field);
      } else if (field != null) {
        Field object = nested.computeIfAbsent(path.get(0), name -> emptyObject());
        put((ObjectNode) object.value(), path.subList(1, path.size()), field);
      }
    }
    return nested;
  }

  /** Adds a field to an object of fields, such as a list's row. */
  static void put(ObjectNode fields, List<String> path, Field field) {
    ObjectNode parent = fields;
    for (String name : path.subList(0, path.size() - 1)) {
      parent.putIfAbsent(name, Json.MAPPER.valueToTree(emptyObject()));
      parent = parent.withObjectProperty(name).withObjectProperty("value");
    }
    parent.set(path.get(path.size() - 1), Json.MAPPER.valueToTree(field));
  }

  private static Field emptyObject() {
    return new Field(Json.MAPPER.createObjectNode(), Document.EXTERNAL, null, null, null, null);
  }
}
