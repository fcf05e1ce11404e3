package dev.lazaret.kafka;

import dev.lazaret.document.Reason;

/** A message that trying again cannot help. Its words quote nothing of the message. */
final class UndeliverableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;

  UndeliverableException(String code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  Reason reason() {
    return new Reason(code, String.valueOf(getMessage()));
  }
}
