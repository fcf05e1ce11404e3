package dev.lazaret.worker.image;

import dev.lazaret.worker.ReaderInput;

/**
 * The processor time that a document has left for OCR. The host measures it: a clock inside gVisor
 * goes on counting while other programs have the processor.
 */
record OcrBudget(ReaderInput input) {
  /** OCR stops at this share of the limit, which leaves time for the other pages and the reply. */
  private static final double SHARE = 0.75;

  long millisLeft() {
    return (long) (SHARE * input.job().allowance().millis()) - input.clock().millisSpent();
  }

  void pageRecognised() {
    input.clock().pageRecognised();
  }
}
