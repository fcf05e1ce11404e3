package dev.lazaret.fields;

import dev.lazaret.wire.Coded;

/** The part that a field plays in the cross-checks: a profile's {@code x-role}. */
enum FieldRole implements Coded {
  NONE,
  NET,
  TAX,
  TOTAL,
  DOCUMENT_TYPE,
  ISSUED,
  VALID_UNTIL,
  SUPPLIER,
  BUYER,
  BANK,
  DESCRIPTION,
  QUANTITY,
  UNIT,
  UNIT_PRICE,
  AMOUNT;

  boolean isSum() {
    return this == NET || this == TAX || this == TOTAL;
  }
}
