package dev.lazaret.analysis;

import dev.lazaret.document.Arrival;
import dev.lazaret.sender.SenderCheck;
import dev.lazaret.wire.MailHeader;

/** Judges a mail's sender, and notes what the operator's own server says of it. */
public final class CheckSender {
  private CheckSender() {}

  public static Analysis apply(Analysis file, Policy policy) {
    CheckedContent content = file.content();
    MailHeader header = content.reading().mail();
    if (header == null || content.mail() == null) {
      return file;
    }
    Origin origin = file.origin();
    Arrival.Mailed mailed = origin.arrival().mailed();
    String mailbox = mailed == null ? null : mailed.mailbox();
    SenderCheck.Result sender =
        policy.senders().check(header, content.blocks(), mailbox, policy.suppliers());
    Notes.Builder notes = file.notes().builder();
    notes.findings.addAll(sender.findings());
    return new Analysis(
        origin.sentBy(sender.authenticatedDomain(), sender.supplier()),
        content.with(content.blocks(), content.mail().with(sender.authentication())),
        notes.build(),
        file.changeRequested(),
        file.extraction());
  }
}
