package dev.lazaret.document;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * A typed value, whose shape its profile gives.
 *
 * @param verified false on bank details, and absent elsewhere
 * @param derived true on a value that is not printed but follows from what is, and absent elsewhere
 * @param readBy {@code model} if a language model chose the value, and absent elsewhere
 */
public record Field(
    JsonNode value,
    String origin,
    @Nullable Location location,
    @Nullable Boolean verified,
    @Nullable Boolean derived,
    @Nullable String readBy) {

  public Field readByModel() {
    return new Field(value, origin, location, verified, derived, "model");
  }
}
