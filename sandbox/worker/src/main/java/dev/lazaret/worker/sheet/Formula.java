package dev.lazaret.worker.sheet;

import org.jspecify.annotations.Nullable;

/**
 * A formula within one sheet, of the simple kind that conditional formats use. A value is a Double,
 * a String, a Boolean or a list of them; an empty cell is the empty string, and an error is NaN.
 */
@FunctionalInterface
interface Formula {
  /** The cell for which a formula is evaluated. */
  record At(Worksheet sheet, int row, int column) {}

  Object value(At at);

  default boolean holds(At at) {
    return FormulaValues.truth(value(at));
  }

  /**
   * Returns a formula that was written for the given cell; null if it uses something that we lack.
   */
  static @Nullable Formula parse(String text, int row, int column) {
    try {
      return new FormulaParser(text, row, column).whole();
    } catch (IllegalArgumentException unsupported) {
      return null;
    }
  }
}
