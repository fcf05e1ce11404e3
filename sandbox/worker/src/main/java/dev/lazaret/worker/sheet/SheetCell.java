package dev.lazaret.worker.sheet;

import dev.lazaret.worker.office.FormattedRun;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A cell that holds something.
 *
 * @param number NaN unless its value is a number
 * @param runs its text, or for a number the display that the file has stored, if any. A run whose
 *     appearance is {@link TextAppearance#PLAIN}, or has no paint, takes that from the cell.
 */
record SheetCell(double number, List<FormattedRun> runs, CellFormatting look) {
  static SheetCell of(String text, CellFormatting look) {
    return new SheetCell(Double.NaN, List.of(FormattedRun.plain(text)), look);
  }

  static SheetCell of(double number, CellFormatting look) {
    return new SheetCell(number, List.of(), look);
  }

  boolean isNumber() {
    return !Double.isNaN(number);
  }

  String text() {
    return runs.size() == 1
        ? runs.get(0).text()
        : runs.stream().map(FormattedRun::text).collect(Collectors.joining());
  }
}
