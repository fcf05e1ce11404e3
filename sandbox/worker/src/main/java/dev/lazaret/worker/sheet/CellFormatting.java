package dev.lazaret.worker.sheet;

import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TextAppearance;

/** A cell's formatting. {@code shrinks} says that its text is made smaller until it fits. */
record CellFormatting(
    TextAppearance ink, OfficeFill fill, CellNumberFormat format, boolean shrinks) {
  static final CellFormatting PLAIN =
      new CellFormatting(
          TextAppearance.PLAIN.withPaint(OfficeFill.BLACK),
          OfficeFill.NONE,
          CellNumberFormat.GENERAL,
          false);
}
