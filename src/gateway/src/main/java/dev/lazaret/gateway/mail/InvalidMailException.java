package dev.lazaret.gateway.mail;

import dev.lazaret.gateway.policy.Objection;

/** A request that describes no mail that could be sent. */
final class InvalidMailException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String rule;

  InvalidMailException(String rule, String message) {
    super(message);
    this.rule = rule;
  }

  Objection objection() {
    return Objection.deny(rule, String.valueOf(getMessage()));
  }
}
