package dev.lazaret.document;

import org.jspecify.annotations.Nullable;

/**
 * Why content is withheld. The message is the host's own, and names the cause and the remedy.
 *
 * @param approval the id of the approval that a held fetch waits for
 */
public record Reason(String code, String message, @Nullable String approval) {
  public Reason(String code, String message) {
    this(code, message, null);
  }
}
