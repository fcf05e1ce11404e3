package dev.lazaret.worker;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;

/** One document as a reader gets it. */
public record ReaderInput(
    byte[] bytes, Format format, Job job, PageResources resources, WorkClock clock) {
  /** Makes an input whose processor time is not measured. */
  public ReaderInput(byte[] bytes, Format format, Job job, PageResources resources) {
    this(bytes, format, job, resources, () -> 0);
  }
}
