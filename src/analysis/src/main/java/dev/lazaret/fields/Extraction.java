package dev.lazaret.fields;

import dev.lazaret.document.Field;
import dev.lazaret.document.Finding;
import java.util.List;
import java.util.Map;

/**
 * A document's fields.
 *
 * @param handles the free text that each handle stands for; for reviewers only
 */
public record Extraction(
    Map<String, Field> fields, List<Finding> findings, Map<String, String> handles) {
  public static final Extraction NONE = new Extraction(Map.of(), List.of(), Map.of());
}
