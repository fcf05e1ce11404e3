package dev.lazaret.replies;

import dev.lazaret.document.Location;
import dev.lazaret.store.Sighting;
import dev.lazaret.values.ValueKind;
import dev.lazaret.wire.Coded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer about a reply. It repeats the reply's values, and never a secret or protected text.
 *
 * @param ok whether every value is supported and there are no findings
 * @param note says what the check does not show
 */
public record CheckedReply(
    boolean ok,
    List<Unsupported> unsupported,
    List<Supported> supported,
    List<Objection> findings,
    String note) {

  /** A value that nothing the task was given bears out. */
  public record Unsupported(String value, ValueKind kind) {}

  /** A value with the newest place that bears it out. */
  public record Supported(
      String value,
      ValueKind kind,
      String document,
      Sighting.Seen where,
      @Nullable String tool,
      @Nullable Location location) {}

  /** Something that a reply must not hold. Its offsets count code points of the reply. */
  public record Objection(Kind kind, int start, int end, String message) {
    /** What was found. */
    public enum Kind implements Coded {
      PROTECTED_TEXT,
      SECRET,
      REMOTE_IMAGE
    }
  }
}
