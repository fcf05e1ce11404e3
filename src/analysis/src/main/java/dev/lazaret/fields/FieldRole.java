package dev.lazaret.fields;

import dev.lazaret.wire.Coded;

/** The part that a field plays in the cross-checks: a profile's {@code x-role}. */
enum FieldRole implements Coded {
  NONE,
  NET,
  TAX,
  TOTAL,
  ISSUED,
  SUPPLIER,
  BUYER,
  BANK,
  DESCRIPTION,
  QUANTITY,
  UNIT_PRICE,
  AMOUNT;

  boolean isSum() {
    return this == NET || this == TAX || this == TOTAL;
  }
}
