package dev.lazaret.store;

import dev.lazaret.document.Location;
import dev.lazaret.wire.Coded;
import org.jspecify.annotations.Nullable;

/**
 * One place where a value stands. It holds no removed text.
 *
 * @param name the document's scanned name or URL
 * @param tool the tool whose result the document is
 * @param location absent where it is not known
 */
public record Sighting(
    String document,
    @Nullable String name,
    Seen where,
    @Nullable String tool,
    @Nullable Location location) {

  /** The part of a document that a value was seen in. */
  public enum Seen implements Coded {
    VISIBLE,
    HIDDEN,
    /** In a passage that was cut or masked. */
    REMOVED,
    /** In a mail's headers, a title, a file's name or the address that a page was found at. */
    HEADER,
    /** In the visible text of a tool's result. */
    TOOL,
    /** In a long document that can no longer be searched, or in an earlier revision. */
    UNKNOWN
  }
}
