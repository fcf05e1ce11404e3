package dev.lazaret.worker;

/** The host's count of the processor time that a document has had. */
@FunctionalInterface
public interface WorkClock {
  long millisSpent();

  /** Reports one more scanned page, or stretch of a web page, which earns the document time. */
  default void pageRecognised() {}
}
