package dev.lazaret.access;

import dev.lazaret.error.UsageException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which mail a task may read: that of the mailboxes, narrowed by each other part that is given.
 *
 * @param senders addresses, or {@code @domain}; never a From line that our own server found false
 * @param until exclusive
 */
public record MailScope(
    List<String> mailboxes,
    List<String> labels,
    List<String> threads,
    List<String> senders,
    @Nullable Instant since,
    @Nullable Instant until) {

  public MailScope {
    mailboxes = Boundary.listed(mailboxes);
    labels = Boundary.listed(labels);
    threads = Boundary.listed(threads);
    senders = Boundary.listed(senders).stream().map(CanonicalNames::senderPattern).toList();
    if (mailboxes.isEmpty()) {
      throw new UsageException("A mail scope needs a mailbox. Name at least one.");
    }
    if (since != null && until != null && !since.isBefore(until)) {
      throw new UsageException("The mail scope ends before it starts. Check its dates.");
    }
  }

  public static MailScope of(String mailbox) {
    return new MailScope(List.of(mailbox), List.of(), List.of(), List.of(), null, null);
  }
}
