package dev.lazaret.cli;

import dev.lazaret.store.FirstRead;
import dev.lazaret.wire.Coded;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that prints a table for people, or JSON lines for programs. */
abstract class ListCommand extends StoreAction {
  enum Format {
    TEXT,
    JSON
  }

  /** A longer cell pushes its own row out, and does not widen every other. */
  private static final int WIDEST_COLUMN = 48;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Format format = Format.TEXT;

  final boolean asJson() {
    return format == Format.JSON;
  }

  /** Prints the items under headings that are parted by spaces, or says that there are none. */
  final <T> void table(List<T> items, String none, String headings, Function<T, List<?>> cells) {
    if (asJson()) {
      items.forEach(this::sayJson);
      return;
    }
    if (items.isEmpty()) {
      say(none);
      return;
    }
    List<List<String>> rows = new ArrayList<>(List.of(List.of(headings.split(" "))));
    items.forEach(item -> rows.add(cells.apply(item).stream().map(ListCommand::text).toList()));
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], Math.min(WIDEST_COLUMN, row.get(i).length())));
    }
    for (List<String> row : rows) {
      var line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i))
            .append(" ".repeat(2 + Math.max(0, widths[i] - row.get(i).length())));
      }
      say(line.toString().stripTrailing());
    }
  }

  final void readers(List<FirstRead> readings) {
    table(
        readings,
        "No task got it.",
        "TIME TASK PRINCIPAL AGENT DOCUMENT",
        read -> cells(read.time(), read.task(), read.principal(), read.agent(), read.document()));
  }

  /** Prints a labelled line, unless there is nothing to say. */
  final void fact(String label, @Nullable Object value) {
    if (value != null && !(value instanceof Collection<?> many && many.isEmpty())) {
      say(String.format("%-11s %s", label, text(value)));
    }
  }

  static List<?> cells(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  static String text(@Nullable Object value) {
    if (value instanceof Collection<?> many) {
      return many.isEmpty()
          ? "-"
          : many.stream().map(ListCommand::text).collect(Collectors.joining(", "));
    }
    if (value instanceof Instant time) {
      return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
    if (value instanceof Coded coded) {
      return coded.code();
    }
    return value == null ? "-" : Terminal.escape(value.toString());
  }
}
