package dev.lazaret.values;

import dev.lazaret.wire.Coded;

/** What a value in a text is. */
public enum ValueKind implements Coded {
  /** Money, a percentage, a quantity or any other number. */
  AMOUNT,
  DATE,
  /** An order, invoice or account number, or any other code with a digit in it. */
  IDENTIFIER,
  IBAN,
  PHONE,
  /** A mail address. */
  ADDRESS,
  LINK,
  /** A name or a phrase that somebody asked about. None is ever found in running text. */
  TEXT
}
