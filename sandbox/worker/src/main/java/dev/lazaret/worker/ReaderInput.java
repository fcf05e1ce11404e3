package dev.lazaret.worker;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.StyleSheets;

/** One document as a reader gets it. */
public record ReaderInput(
    byte[] bytes, Format format, Job job, StyleSheets styleSheets, WorkClock clock) {
  /** Makes an input whose processor time is not measured. */
  public ReaderInput(byte[] bytes, Format format, Job job, StyleSheets styleSheets) {
    this(bytes, format, job, styleSheets, () -> 0);
  }
}
