package dev.lazaret.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.access.Task;
import dev.lazaret.store.keys.Keys;
import dev.lazaret.store.sql.Sql;
import dev.lazaret.store.sql.Where;
import dev.lazaret.values.FoundValue;
import dev.lazaret.values.ValueFinder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Keyed digests of the values that tools gave to tasks, and that agents wrote to tools. */
record ToolValues(Keys keys) {
  /** The source of a written value that no document showed as it is. */
  static final String NO_DOCUMENT = "";

  /** Further values of one result are not kept, so nothing is allowed for their sake. */
  private static final int MAX_VALUES = 10_000;

  /** Anything longer is prose. */
  static final int LONGEST_VALUE = 300;

  private static final Pattern SEPARATORS = Pattern.compile("[,;|\\t\\v]");
  private static final Pattern SEPARATORS_AND_SPACES = Pattern.compile("[,;|=&\\h\\v]");

  private static final String GIVEN = "given";
  private static final String VOUCHED = "vouched";
  private static final String WRITTEN = "written";

  void put(Sql sql, Task task, ToolReading result) {
    if (result.structured() == null) {
      return;
    }
    Set<String> echoes =
        leaves(result.arguments())
            .flatMap(ToolValues::pieces)
            .map(ToolValues::trimmed)
            .collect(Collectors.toSet());
    List<List<?>> rows = new ArrayList<>();
    leaves(result.structured())
        .filter(value -> value.length() <= LONGEST_VALUE)
        .filter(value -> !echoes.contains(trimmed(value)))
        .distinct()
        .limit(MAX_VALUES)
        .forEach(
            value -> {
              rows.add(List.of(task.root(), keys.shortDigest(GIVEN, value), result.tool()));
              if (result.companyTool()) {
                rows.add(
                    List.of(task.root(), keys.shortDigest(VOUCHED, loose(value)), result.tool()));
              }
            });
    sql.batch(
        "INSERT INTO tool_values (root, digest, tool) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        rows);
  }

  /** A server may split an argument, or pick the values out of it, before it repeats it. */
  private static Stream<String> pieces(String argument) {
    return Stream.of(
            Stream.of(argument),
            SEPARATORS.splitAsStream(argument),
            SEPARATORS_AND_SPACES.splitAsStream(argument),
            ValueFinder.find(argument).stream().map(FoundValue::text))
        .flatMap(some -> some);
  }

  /** Without the signs around it, which a server may have stripped. */
  private static String trimmed(String value) {
    String loose = loose(value);
    int start = 0;
    int end = loose.length();
    while (start < end && !Character.isLetterOrDigit(loose.charAt(start))) {
      start++;
    }
    while (start < end && !Character.isLetterOrDigit(loose.charAt(end - 1))) {
      end--;
    }
    return loose.substring(start, end);
  }

  boolean gave(Sql sql, Task task, String tool, JsonNode value) {
    return (value.isTextual() || value.isNumber())
        && sql.exists(
            "SELECT 1 FROM tool_values WHERE root = ? AND digest = ? AND tool = ?",
            task.root(),
            keys.shortDigest(GIVEN, text(value)),
            tool);
  }

  /** The company tools that gave exactly this value to a tree, of their own accord. */
  List<String> vouching(Sql sql, String root, String value) {
    return sql.list(
        "SELECT tool FROM tool_values WHERE root = ? AND digest = ?",
        row -> row.text("tool"),
        root,
        keys.shortDigest(VOUCHED, loose(value)));
  }

  void putWritten(Sql sql, FoundValue value, List<String> documents) {
    sql.batch(
        "INSERT INTO written_values (digest, document) VALUES (?, ?) ON CONFLICT DO NOTHING",
        digests(List.of(value))
            .flatMap(digest -> documents.stream().map(document -> List.of(digest, document)))
            .toList());
  }

  /** The documents from which any agent wrote one of the values, with {@link #NO_DOCUMENT}. */
  List<String> writtenFrom(Sql sql, Collection<FoundValue> values) {
    if (values.isEmpty()) {
      return List.of();
    }
    Where where = new Where().amongAny("digest", digests(values).limit(MAX_VALUES).toList());
    return sql.list(
        "SELECT DISTINCT document FROM written_values WHERE " + where.text() + " LIMIT 100",
        row -> row.text("document"),
        where.values());
  }

  private Stream<Long> digests(Collection<FoundValue> values) {
    return values.stream()
        .flatMap(value -> value.readings().stream())
        .map(reading -> keys.shortDigest(WRITTEN, reading));
  }

  /** The strings and numbers in a value of any depth. */
  static Stream<String> leaves(JsonNode node) {
    if (node.isContainerNode()) {
      return StreamSupport.stream(node.spliterator(), false).flatMap(ToolValues::leaves);
    }
    return node.isTextual() || node.isNumber() ? Stream.of(text(node)) : Stream.empty();
  }

  private static String text(JsonNode leaf) {
    // 1e999999999 would take gigabytes as a plain number.
    if (leaf.isFloatingPointNumber()
        && Math.abs(leaf.doubleValue()) < 1e30
        && Math.abs(leaf.decimalValue().scale()) < 100) {
      return leaf.decimalValue().stripTrailingZeros().toPlainString();
    }
    return leaf.asText();
  }

  private static String loose(String value) {
    return value.replace(" ", "").toLowerCase(Locale.ROOT);
  }
}
