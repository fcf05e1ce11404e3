package dev.lazaret.worker.sheet;

import dev.lazaret.worker.office.Fill;
import dev.lazaret.worker.office.Ink;
import dev.lazaret.worker.office.NumberFormat;

/** A cell's formatting. {@code shrinks} says that its text is made smaller until it fits. */
record CellLook(Ink ink, Fill fill, NumberFormat format, boolean shrinks) {
  static final CellLook PLAIN =
      new CellLook(Ink.PLAIN.withPaint(Fill.BLACK), Fill.NONE, NumberFormat.GENERAL, false);
}
