package dev.lazaret.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.erdtman.jcs.JsonCanonicalizer;

/** JSON in the one spelling that RFC 8785 allows, so that anyone can compute the same digest. */
final class Canonical {
  private Canonical() {}

  static String of(JsonNode value) {
    try {
      return new JsonCanonicalizer(Json.write(value)).getEncodedString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
