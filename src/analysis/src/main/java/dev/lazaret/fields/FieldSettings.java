package dev.lazaret.fields;

import dev.lazaret.wire.Coded;

/** The {@code fields} section: what the operator assumes where a document doesn't say. */
public record FieldSettings(DateOrder dateOrder, String dollar) {
  public static final FieldSettings DEFAULT = new FieldSettings(DateOrder.UNKNOWN, "USD");

  /** Which number of 03/04/2026 is the day. */
  public enum DateOrder implements Coded {
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
  }
}
