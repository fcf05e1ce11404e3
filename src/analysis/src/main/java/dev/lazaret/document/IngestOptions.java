package dev.lazaret.document;

import dev.lazaret.error.UsageException;
import dev.lazaret.wire.Coded;
import dev.lazaret.wire.ReadOptions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a caller wants a document read. Stored with the arrival, so that reprocessing repeats it.
 *
 * @param profile a profile's name, or from the command line a file's path
 * @param items the goods that the caller looks for, to which a list's rows are matched
 */
public record IngestOptions(
    ReadOptions read,
    @Nullable String profile,
    boolean fieldsOnly,
    Isolation isolation,
    List<String> items) {

  /** They travel in a query, and every row is compared with each. */
  private static final int MAX_ITEM_CHARACTERS = 2000;

  public static final IngestOptions DEFAULT =
      new IngestOptions(ReadOptions.DEFAULT, null, false, Isolation.DOCUMENT);

  public IngestOptions {
    items =
        Objects.requireNonNullElse(items, List.<String>of()).stream().map(String::strip).toList();
    if (items.stream().anyMatch(item -> item.lines().count() != 1)
        || items.stream().mapToInt(String::length).sum() > MAX_ITEM_CHARACTERS) {
      throw new UsageException(
          "Give each item as one line of text, and at most "
              + MAX_ITEM_CHARACTERS
              + " characters in all.");
    }
  }

  public IngestOptions(
      ReadOptions read, @Nullable String profile, boolean fieldsOnly, Isolation isolation) {
    this(read, profile, fieldsOnly, isolation, List.of());
  }

  /** What may share a sandbox. */
  public enum Isolation implements Coded {
    DOCUMENT,
    TASK
  }
}
