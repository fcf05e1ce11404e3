package dev.lazaret.fields;

import java.util.List;
import java.util.Map;

/** Reads a profile's fields from a document. */
public final class FieldExtractor {
  private FieldExtractor() {}

  public static Extraction extract(Profile profile, FieldSource source, boolean fieldsOnly) {
    return new Extraction(Map.of(), List.of(), Map.of());
  }
}
