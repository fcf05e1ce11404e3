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
  REQUESTED_ITEM,
  QUANTITY,
  UNIT,
  UNIT_PRICE,
  AMOUNT;

  /** Whether its cells are found beside the others, so that its heading makes no table. */
  boolean isUnheaded() {
    return this == UNIT || this == REQUESTED_ITEM;
  }

  boolean isSum() {
    return this == NET || this == TAX || this == TOTAL;
  }
}
