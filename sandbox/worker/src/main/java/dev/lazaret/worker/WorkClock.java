package dev.lazaret.worker;

/** The host's count of the processor time that a document has had. */
@FunctionalInterface
public interface WorkClock {
  long millisSpent();

  /** Tells the host that OCR has read one more page, for which it takes time off the count. */
  default void pageRecognised() {}
}
