package dev.lazaret.document;

import dev.lazaret.wire.OutsideBytes;
import java.util.List;

/**
 * All that the pipeline made of one file, for the store.
 *
 * @param sandboxMillis the time that its sandbox took, or 0 where none ran
 * @param attachments in the order of {@code document.attachments()}
 */
public record Outcome(
    Document document,
    OutsideBytes original,
    Evidence evidence,
    List<PaymentChange> paymentChanges,
    long sandboxMillis,
    List<Outcome> attachments) {
  /** A copy with the content withheld. The evidence stays for the reviewer who decides. */
  public Outcome withheld(Verdict verdict, Reason reason) {
    return new Outcome(
        document.withheld(verdict, reason),
        original,
        evidence,
        paymentChanges,
        sandboxMillis,
        attachments.stream().map(attachment -> attachment.withheld(verdict, reason)).toList());
  }
}
