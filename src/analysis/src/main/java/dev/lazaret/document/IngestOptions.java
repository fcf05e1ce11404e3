package dev.lazaret.document;

import dev.lazaret.wire.Coded;
import dev.lazaret.wire.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * How a caller wants a document read. Stored with the arrival, so that reprocessing repeats it.
 *
 * @param profile a profile's name, or from the command line a file's path
 */
public record IngestOptions(
    ReadOptions read, @Nullable String profile, boolean fieldsOnly, Isolation isolation) {

  public static final IngestOptions DEFAULT =
      new IngestOptions(ReadOptions.DEFAULT, null, false, Isolation.DOCUMENT);

  /** What may share a sandbox. */
  public enum Isolation implements Coded {
    DOCUMENT,
    TASK
  }
}
