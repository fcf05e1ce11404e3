package dev.lazaret.worker.image;

import dev.lazaret.wire.Job;
import dev.lazaret.worker.WorkClock;

/**
 * The processor time that a document has left for OCR. The host measures it: a clock inside gVisor
 * goes on counting while other programs have the processor.
 */
record OcrBudget(Job job, WorkClock clock) {
  /** OCR stops at this share of the limit, which leaves time for the other pages and the reply. */
  private static final double SHARE = 0.75;

  long millisLeft() {
    return (long) (SHARE * job.allowance().millis()) - clock.millisSpent();
  }

  void pageRecognised() {
    clock.pageRecognised();
  }
}
