package dev.lazaret.api;

import dev.lazaret.document.IngestOptions;
import dev.lazaret.http.Problem;
import dev.lazaret.http.Request;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.ReadOptions;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the query parameters and headers that several routes share. */
final class RequestOptions {
  static final List<String> READING =
      List.of("profile", "fields_only", "items", "include", "main", "ocr", "isolation");
  static final List<String> SHOWING = List.of("format", "start", "length");

  private static final int MAX_KEY = 255;

  private RequestOptions() {}

  static IngestOptions options(Request request) {
    String include = request.query("include");
    Set<Extra> extras =
        include == null
            ? Set.of()
            : Stream.of(include.split(","))
                .map(RequestOptions::extra)
                .collect(Collectors.toUnmodifiableSet());
    var read =
        new ReadOptions(
            extras, flag(request, "main"), !is(request, "ocr", "off", "auto"), List.of());
    var isolation =
        is(request, "isolation", "task", "document")
            ? IngestOptions.Isolation.TASK
            : IngestOptions.Isolation.DOCUMENT;
    String items = request.query("items");
    return new IngestOptions(
        read,
        request.query("profile"),
        flag(request, "fields_only"),
        isolation,
        items == null ? List.of() : items.lines().toList());
  }

  private static Extra extra(String code) {
    return Extra.withCode(code)
        .orElseThrow(
            () -> Problem.badRequest("'include' takes notes, comments, alt-text and collapsed."));
  }

  static boolean flag(Request request, String name) {
    return is(request, name, "true", "false");
  }

  /** Whether a parameter with two values has the one that is not its default. */
  static boolean is(Request request, String name, String value, String byDefault) {
    String given = request.query(name);
    if (given != null && !List.of(value, byDefault).contains(given.toLowerCase(Locale.ROOT))) {
      throw Problem.badRequest("'" + name + "' must be " + byDefault + " or " + value + ".");
    }
    return value.equalsIgnoreCase(given);
  }

  static int number(Request request, String name, int least, int byDefault) {
    String given = request.query(name);
    if (given != null && !(given.matches("\\d{1,9}") && Integer.parseInt(given) >= least)) {
      throw Problem.badRequest("'" + name + "' must be a whole number from " + least + ".");
    }
    return given == null ? byDefault : Integer.parseInt(given);
  }

  static boolean async(Request request) {
    return flag(request, "async")
        || String.valueOf(request.header("Prefer")).contains("respond-async");
  }

  static @Nullable String idempotencyKey(Request request) {
    String key = request.header("Idempotency-Key");
    if (key != null && (key.isBlank() || key.length() > MAX_KEY)) {
      throw Problem.badRequest("Idempotency-Key must have 1 to " + MAX_KEY + " characters.");
    }
    return key;
  }

  static <T> T required(@Nullable T value, String name) {
    if (value == null) {
      throw Problem.badRequest("The body needs the key '" + name + "'.");
    }
    return value;
  }
}
