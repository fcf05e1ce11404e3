package dev.lazaret.payment;

import java.util.List;

/** The operator's suppliers. */
public record Suppliers(List<Supplier> all) {
  public static final Suppliers NONE = new Suppliers(List.of());
}
