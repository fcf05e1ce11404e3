package dev.lazaret.fields;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a model pointed at and the document confirms. It has passed no other check yet. */
record ModelValues(
    Map<FieldSpec, List<Candidate>> values,
    Map<FieldSpec, List<LineItem>> rows,
    Map<FieldSpec, List<List<Candidate>>> entries) {
  static final ModelValues NONE = new ModelValues(Map.of(), Map.of(), Map.of());

  boolean has(FieldSpec field) {
    return values.containsKey(field) || rows.containsKey(field) || entries.containsKey(field);
  }

  ModelValues without(Predicate<FieldSpec> dropped) {
    var rest = new ModelValues(new HashMap<>(values), new HashMap<>(rows), entries);
    rest.values.keySet().removeIf(dropped);
    rest.rows.keySet().removeIf(dropped);
    return rest;
  }
}
