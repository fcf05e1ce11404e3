package dev.lazaret.document;

import dev.lazaret.wire.Coded;
import org.jspecify.annotations.Nullable;

/**
 * What the agent is told about something found. No part of it is ever the document's text.
 *
 * @param location the first place, where several are grouped
 * @param field the name, from the profile, of the field that it concerns
 * @param message the host's own words
 */
public record Finding(
    Kind kind,
    String rule,
    Action action,
    @Nullable Location location,
    int count,
    int characters,
    @Nullable String field,
    @Nullable String message) {

  public enum Kind implements Coded {
    HIDDEN_TEXT,
    ACTIVE_CONTENT,
    INJECTION,
    MALWARE,
    PAYMENT_CHANGE,
    SENDER,
    SECRET,
    FIELD_MISMATCH,
    FIELD_OMITTED,
    UNREAD,
    /** A sentence that asks to send, pay, delete or skip an approval. It stays in the text. */
    REQUEST
  }

  public enum Action implements Coded {
    REMOVED,
    MASKED,
    FLAGGED,
    QUARANTINED,
    OMITTED,
    /** A rule on trial matched. It changes nothing, and only the evidence and the log have it. */
    OBSERVED
  }

  public static Finding of(
      Kind kind, String rule, Action action, @Nullable Location location, int characters) {
    return new Finding(kind, rule, action, location, 1, characters, null, null);
  }

  public Finding withMessage(String words) {
    return new Finding(kind, rule, action, location, count, characters, field, words);
  }
}
