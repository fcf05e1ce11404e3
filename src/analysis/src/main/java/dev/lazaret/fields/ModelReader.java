package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Field;
import dev.lazaret.document.Finding;
import dev.lazaret.fields.FieldFindings.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Has a model read the fields for which the labels found nothing. However it lies, it cannot change
 * or remove a value that was found without it, flag the document, or add words of its own.
 */
final class ModelReader {
  /** A part fits a context of 8,192 tokens, together with the question and the answer. */
  private static final int PART_CHARACTERS = 12_000;

  private static final int MOST_PARTS = 10;
  private static final int MOST_ROWS = 200;

  private final Profile profile;
  private final FieldSource source;
  private final ModelValues read =
      new ModelValues(new HashMap<>(), new HashMap<>(), new HashMap<>());
  private final FieldFindings findings = new FieldFindings();

  private ModelReader(Profile profile, FieldSource source) {
    this.profile = profile;
    this.source = source;
  }

  static Extraction extract(
      Profile profile, FieldSource source, boolean fieldsOnly, ReadingModel model) {
    return new ModelReader(profile, source).extract(fieldsOnly, model);
  }

  private Extraction extract(boolean fieldsOnly, ReadingModel model) {
    var labels = new FieldExtractor(profile, source, ModelValues.NONE);
    Extraction labelled = labels.extract(false);
    List<FieldSpec> wanted =
        profile.fields().stream()
            .filter(field -> ModelQuestion.mayAsk(field) && isOpen(field, labelled))
            .toList();
    CandidateSearch search = labels.search();
    boolean complete =
        !wanted.isEmpty()
            && !search.isStructured()
            && ask(model, wanted, ShownText.of(search.lines(), search.reader(), PART_CHARACTERS));
    ModelValues kept =
        Stream.of(read, read.without(ModelReader::isInArithmetic))
            .filter(values -> complete && agrees(values, labelled))
            .findFirst()
            .orElse(ModelValues.NONE);
    wanted.stream()
        .filter(field -> complete && read.has(field) && !kept.has(field))
        .forEach(field -> findings.add(Problem.MODEL_CONTRADICTED, field.name(), null));

    Extraction all = new FieldExtractor(profile, source, kept).extract(fieldsOnly);
    var fields = new LinkedHashMap<>(all.fields());
    fields.replaceAll(
        (name, field) -> labelled.fields().containsKey(name) ? field : field.readByModel());
    return new Extraction(
        fields,
        Stream.concat(all.findings().stream(), findings.all().stream()).toList(),
        all.handles());
  }

  /** A value that was left out for a reason stays out. */
  private static boolean isOpen(FieldSpec field, Extraction labelled) {
    return !labelled.fields().containsKey(field.name())
        && labelled.findings().stream()
            .filter(finding -> field.name().equals(finding.field()))
            .allMatch(finding -> finding.rule().equals("field." + Problem.NOT_FOUND.code()));
  }

  private static boolean isInArithmetic(FieldSpec field) {
    return field.role().isSum()
        || field.columns().stream().anyMatch(column -> column.role() != FieldRole.NONE);
  }

  private boolean agrees(ModelValues values, Extraction labelled) {
    Extraction both = new FieldExtractor(profile, source, values).extract(false);
    return labelled.fields().entrySet().stream()
            .allMatch(
                entry -> {
                  Field now = both.fields().get(entry.getKey());
                  return now != null && now.value().equals(entry.getValue().value());
                })
        && mismatches(both).equals(mismatches(labelled));
  }

  private static List<Finding> mismatches(Extraction extraction) {
    return extraction.findings().stream()
        .filter(finding -> finding.kind() == Finding.Kind.FIELD_MISMATCH)
        .toList();
  }

  /** False unless all parts were read, since a later one may change what an earlier one says. */
  private boolean ask(ReadingModel model, List<FieldSpec> wanted, List<ShownText> parts) {
    if (parts.size() > MOST_PARTS
        || parts.stream().anyMatch(part -> part.text().length() > 2 * PART_CHARACTERS)) {
      wanted.forEach(field -> findings.add(Problem.MODEL_TOO_LONG, field.name(), null));
      return false;
    }
    for (ShownText part : parts) {
      Optional<JsonNode> answer =
          model.ask(ModelQuestion.instructions(wanted), part.text(), ModelQuestion.schema(wanted));
      if (answer.isEmpty()) {
        wanted.forEach(field -> findings.add(Problem.MODEL_FAILED, field.name(), null));
        return false;
      }
      wanted.forEach(field -> take(field, answer.get().path(field.name()), part));
    }
    return true;
  }

  private void take(FieldSpec field, JsonNode answer, ShownText part) {
    if (field.type() != FieldType.LIST) {
      List<Candidate> found = confirmed(field, field.name(), answer, part);
      if (!found.isEmpty()) {
        read.values().computeIfAbsent(field, key -> new ArrayList<>()).addAll(found);
      }
      return;
    }
    for (JsonNode entry : entries(field.name(), answer)) {
      if (field.element().isPresent()) {
        List<Candidate> found = confirmed(field.element().get(), field.name(), entry, part);
        if (!found.isEmpty()) {
          addOnce(read.entries(), field, found);
        }
        continue;
      }
      var cells = new LinkedHashMap<FieldSpec, List<Candidate>>();
      for (FieldSpec column : ModelQuestion.columns(field)) {
        cells.put(column, cell(column, field.name() + "." + column.name(), entry, part));
      }
      cells.values().removeIf(List::isEmpty);
      if (!cells.isEmpty()) {
        int line = cells.values().iterator().next().get(0).line();
        addOnce(read.rows(), field, new LineItem(cells, List.of(), line).settled());
      }
    }
  }

  /** The same place is one entry, however often a model points at it. */
  private static <T> void addOnce(Map<FieldSpec, List<T>> lists, FieldSpec field, T entry) {
    List<T> list = lists.computeIfAbsent(field, key -> new ArrayList<>());
    if (!list.contains(entry)) {
      list.add(entry);
    }
  }

  private List<Candidate> cell(FieldSpec column, String name, JsonNode row, ShownText part) {
    JsonNode answer = row.path(column.name());
    return column
        .element()
        .map(
            element ->
                entries(name, answer).stream()
                    .map(entry -> confirmed(element, name, entry, part))
                    .filter(readings -> readings.size() == 1)
                    .map(readings -> readings.get(0))
                    .toList())
        .orElseGet(() -> confirmed(column, name, answer, part));
  }

  private List<JsonNode> entries(String name, JsonNode answer) {
    if (answer.isArray() && answer.size() <= MOST_ROWS) {
      return answer.valueStream().toList();
    }
    if (!isBlank(answer)) {
      findings.add(Problem.MODEL_UNSUPPORTED, name, null);
    }
    return List.of();
  }

  private List<Candidate> confirmed(FieldSpec field, String name, JsonNode answer, ShownText part) {
    List<Candidate> found = part.confirm(field, answer);
    if (found.isEmpty() && !isBlank(answer.isObject() ? answer.path("value") : answer)) {
      findings.add(Problem.MODEL_UNSUPPORTED, name, null);
    }
    return found;
  }

  private static boolean isBlank(JsonNode answer) {
    return answer.isMissingNode()
        || answer.isNull()
        || (answer.isTextual() && answer.asText().isBlank());
  }
}
