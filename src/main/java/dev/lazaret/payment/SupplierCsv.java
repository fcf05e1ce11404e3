package dev.lazaret.payment;

import java.nio.file.Path;
import java.util.List;

/** Reads the operator's suppliers from a CSV file as a spreadsheet saves it. */
public final class SupplierCsv {
  private SupplierCsv() {}

  public static List<Supplier> read(Path file) {
    return List.of();
  }
}
