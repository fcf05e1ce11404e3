package dev.lazaret.fields;

import dev.lazaret.wire.Coded;

/** How a value is read: a profile's {@code x-type}. */
enum FieldType implements Coded {
  AMOUNT,
  NUMBER,
  DAYS,
  DATE,
  CURRENCY,
  ENUM,
  BOOLEAN,
  SUPPLIER_ID,
  IDENTIFIER,
  IBAN,
  BIC,
  VAT_ID,
  TEXT,
  PARTY,
  LIST;

  boolean isNumeric() {
    return this == AMOUNT || this == NUMBER;
  }

  boolean isFreeText() {
    return this == TEXT || this == PARTY;
  }

  /** Whether the document chooses the value's letters, so that it could carry words. */
  boolean isOpen() {
    return isFreeText() || this == IDENTIFIER || this == IBAN || this == BIC || this == VAT_ID;
  }
}
