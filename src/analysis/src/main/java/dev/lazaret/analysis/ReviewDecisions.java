package dev.lazaret.analysis;

import dev.lazaret.document.PaymentChange;
import dev.lazaret.document.Reason;
import java.util.List;
import java.util.function.Predicate;

/** The questions that analysis may ask about what reviewers and finance have decided. */
public interface ReviewDecisions {
  Reason CONFIRMED = new Reason("confirmed", "A reviewer confirmed that this content is harmful.");

  /** Whether a reviewer confirmed a quarantine of these bytes. */
  boolean quarantined(String sha256);

  /** Whether a reviewer released these bytes from quarantine, and nothing speaks against it. */
  boolean released(String sha256);

  /**
   * Whether finance found a file's payment changes genuine, and nothing speaks against it.
   *
   * @param digests of the file, and then of those around it
   */
  boolean unmasked(List<String> digests, List<PaymentChange> changes);

  /** Tests whether finance confirmed an account as fraud. One test serves one document. */
  Predicate<String> fraudulent();
}
