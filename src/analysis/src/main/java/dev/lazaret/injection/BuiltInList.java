package dev.lazaret.injection;

import dev.lazaret.wire.Coded;

/** The term lists that the code itself fills or reads. Each one's number is its ordinal. */
enum BuiltInList implements Coded {
  EMAIL_ADDRESS,
  WEB_ADDRESS,
  /** An account, telephone or card number. */
  LONG_NUMBER,
  /** A name from a program, such as {@code send_email}. */
  IDENTIFIER,
  /** Set phrases whose words mean nothing here: "ignore case", "travel agent". */
  HARMLESS,
  /** The commonest words of a language, which tell the language of a sentence. */
  COMMON,
  /** Verbs with which an order begins. */
  ORDER,
  ROT13,
  REVERSED;

  @SuppressWarnings("EnumOrdinal")
  int number() {
    return ordinal();
  }
}
