package dev.lazaret.worker;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.StyleSheets;
import java.util.function.LongSupplier;

/**
 * One document as a reader gets it.
 *
 * @param millisSpent asks the host for the processor time that the document has had
 */
public record Input(
    byte[] bytes, Format format, Job job, StyleSheets styleSheets, LongSupplier millisSpent) {
  /** For a reading that no host times. */
  public Input(byte[] bytes, Format format, Job job, StyleSheets styleSheets) {
    this(bytes, format, job, styleSheets, () -> 0);
  }
}
