package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lazaret.document.Document;
import dev.lazaret.document.Field;
import dev.lazaret.document.Location;
import dev.lazaret.fields.FieldFindings.Problem;
import dev.lazaret.json.Json;
import dev.lazaret.payment.Iban;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The only way from a candidate to a {@link Field}. Whatever the search found, a value that leaves
 * fits its profile and has passed the scan, and in fields-only output it is closed, a terse
 * identifier or a handle.
 */
final class FieldValidator {
  private final Predicate<String> harmless;
  private final boolean fieldsOnly;
  private final FieldFindings findings;
  private final Map<String, String> handles = new LinkedHashMap<>();

  FieldValidator(Predicate<String> harmless, boolean fieldsOnly, FieldFindings findings) {
    this.harmless = harmless;
    this.fieldsOnly = fieldsOnly;
    this.findings = findings;
  }

  Map<String, String> handles() {
    return handles;
  }

  /** The field, if there is exactly one candidate and it passes. */
  Optional<Field> field(FieldSpec spec, List<Candidate> candidates) {
    return checked(spec, spec.name(), candidates)
        .map(value -> field(spec, value, candidates.get(0)));
  }

  /** A list of single values, if the document gives exactly one. */
  Optional<Field> values(FieldSpec list, List<ValueLists.Found> found) {
    if (found.size() > 1) {
      findings.add(Problem.AMBIGUOUS, list.name(), null);
      return Optional.empty();
    }
    return found.stream()
        .findFirst()
        .flatMap(only -> entries(list, list.name(), only.entries(), Json.MAPPER.createArrayNode()));
  }

  /** Also adds each entry's bare value to {@code plain}. */
  private Optional<Field> entries(
      FieldSpec list, String name, List<List<Candidate>> entries, ArrayNode plain) {
    FieldSpec element = list.element().orElseThrow();
    var fields = new ArrayList<Field>();
    for (List<Candidate> readings : entries) {
      if (readings.isEmpty()) {
        findings.add(Problem.INVALID, name, null);
      }
      Optional<JsonNode> value = checked(element, name, readings);
      if (value.isPresent()) {
        plain.add(value.get());
        fields.add(field(element, value.get(), readings.get(0)));
      }
    }
    if (fields.isEmpty()) {
      return Optional.empty();
    }
    Location first = fields.get(0).location();
    if (!list.accepts(plain)) {
      findings.add(Problem.INVALID, name, first);
      return Optional.empty();
    }
    return Optional.of(
        new Field(Json.MAPPER.valueToTree(fields), Document.EXTERNAL, first, null, null, null));
  }

  Optional<Field> list(FieldSpec list, List<LineItem> items) {
    ArrayNode plainRows = Json.MAPPER.createArrayNode();
    ArrayNode rows = Json.MAPPER.createArrayNode();
    Location first = null;
    for (LineItem item : items) {
      ObjectNode plainRow = Json.MAPPER.createObjectNode();
      ObjectNode row = Json.MAPPER.createObjectNode();
      for (FieldSpec column : list.columns()) {
        List<Candidate> candidates = item.cells().getOrDefault(column, List.of());
        String name = list.name() + "." + column.name();
        Optional<Field> cell;
        JsonNode plain;
        if (column.element().isPresent()) {
          ArrayNode values = Json.MAPPER.createArrayNode();
          cell = entries(column, name, candidates.stream().map(List::of).toList(), values);
          plain = values;
        } else {
          Optional<JsonNode> value = checked(column, name, candidates);
          cell = value.map(one -> field(column, one, candidates.get(0)));
          plain = value.orElse(null);
        }
        if (cell.isPresent()) {
          first = first == null ? cell.get().location() : first;
          plainRow.set(column.name(), plain);
          NestedFields.put(row, column.path(), cell.get());
        }
      }
      if (!row.isEmpty()) {
        plainRows.add(plainRow);
        rows.add(row);
      }
    }
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    if (!list.accepts(plainRows)) {
      findings.add(Problem.INVALID, list.name(), first);
      return Optional.empty();
    }
    return Optional.of(
        new Field(rows, Document.EXTERNAL, first, list.isUnverified() ? false : null, null, null));
  }

  private Optional<JsonNode> checked(FieldSpec spec, String name, List<Candidate> candidates) {
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    String text = candidates.get(0).value();
    JsonNode value = typed(spec, text);
    Problem problem;
    if (candidates.size() > 1) {
      problem = Problem.AMBIGUOUS;
    } else if (spec.type() == FieldType.IBAN && !Iban.isValid(text)) {
      problem = Problem.CHECK_DIGITS;
    } else if (text.length() > ValueReader.LONGEST_TEXT || !spec.accepts(value)) {
      problem = Problem.INVALID;
    } else if (spec.type().isOpen() && !passesScan(spec, text)) {
      problem = Problem.UNSAFE;
    } else {
      return Optional.of(value);
    }
    findings.add(problem, name, candidates.get(0).location());
    return Optional.empty();
  }

  private boolean passesScan(FieldSpec spec, String text) {
    boolean worded =
        spec.type() == FieldType.IDENTIFIER && text.chars().filter(Character::isLetter).count() > 6;
    return harmless.test(text) && (!worded || harmless.test(Identifiers.asWords(text)));
  }

  private Field field(FieldSpec spec, JsonNode value, Candidate source) {
    JsonNode shown = value;
    boolean prose =
        spec.type().isFreeText() || (spec.type().isOpen() && !Identifiers.isTerse(value.asText()));
    boolean unit = spec.role() == FieldRole.UNIT && LineUnits.isKnown(value.asText());
    if (fieldsOnly && prose && !unit) {
      // A handle is a counter, because a digest would give a short text away.
      String handle = "handle:" + (handles.size() + 1);
      handles.put(handle, value.asText());
      shown = TextNode.valueOf(handle);
    }
    return new Field(
        shown,
        Document.EXTERNAL,
        source.location(),
        spec.isUnverified() ? false : null,
        source.rank() == Rank.DERIVED ? true : null,
        null);
  }

  private static JsonNode typed(FieldSpec spec, String text) {
    if (spec.type() == FieldType.ENUM) {
      return spec.choices()
          .valueStream()
          .filter(choice -> choice.asText().equals(text))
          .findFirst()
          .orElseThrow();
    }
    if (spec.type() == FieldType.BOOLEAN) {
      return BooleanNode.valueOf(Boolean.parseBoolean(text));
    }
    boolean wantsNumber = spec.jsonType().equals("number") || spec.jsonType().equals("integer");
    if (!wantsNumber || !(spec.type().isNumeric() || spec.type() == FieldType.DAYS)) {
      return TextNode.valueOf(text);
    }
    var number = new BigDecimal(text);
    return number.scale() == 0 && number.precision() < 19
        ? LongNode.valueOf(number.longValue())
        : DecimalNode.valueOf(number);
  }
}
