package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** A language model without tools. Nothing that it says is trusted. */
@FunctionalInterface
public interface ReadingModel {
  /** Its answer in the shape of the schema, or nothing if it gave none. */
  Optional<JsonNode> ask(String instructions, String text, JsonNode schema);
}
