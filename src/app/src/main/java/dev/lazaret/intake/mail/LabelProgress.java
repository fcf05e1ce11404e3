package dev.lazaret.intake.mail;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Context;
import dev.lazaret.intake.SourceException;
import dev.lazaret.store.Mailboxes;
import dev.lazaret.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.eclipse.angus.mail.iap.ProtocolException;
import org.jspecify.annotations.Nullable;

/**
 * How far one label has been read. The stored UID is one up to which all is recorded. Messages past
 * one that failed are read all the same, and remembered here; after a restart their keys keep them
 * from being recorded again.
 */
final class LabelProgress {
  /**
   * After a renumbering, this many messages are searched for those that came since the last poll.
   */
  private static final int RENUMBERED_SEARCH = 20_000;

  /** The server's clock is not ours, and a message can be dated well before it is delivered. */
  private static final Duration CLOCK_SLACK = Duration.ofHours(1);

  private final Store store;
  private final String mailbox;
  private final String name;
  private final MailSettings.Backfill backfill;
  private final NavigableSet<Long> open = new TreeSet<>();
  private final NavigableSet<Long> settled = new TreeSet<>();
  private long validity = -1;
  private long highest;

  LabelProgress(Store store, String mailbox, String name, MailSettings.Backfill backfill) {
    this.store = store;
    this.mailbox = mailbox;
    this.name = name;
    this.backfill = backfill;
  }

  String name() {
    return name;
  }

  List<Imap.Listed> unread(Imap imap, Imap.Label label) throws ProtocolException {
    if (label.validity() != validity) {
      settled.clear();
      validity = label.validity();
    }
    Mailboxes.Progress stored = store.mailboxes().progress(mailbox, name).orElse(null);
    long done =
        stored != null && stored.uidValidity() == validity
            ? stored.uid()
            : begin(imap, label, stored);
    List<Imap.Listed> later = imap.after(label, done);
    List<Imap.Listed> unread =
        later.stream().filter(message -> !settled.contains(message.uid())).toList();
    highest = later.isEmpty() ? done : later.get(later.size() - 1).uid();
    open.clear();
    unread.forEach(message -> open.add(message.uid()));
    if (open.isEmpty()) {
      save();
    }
    return unread;
  }

  /** Fixes where a new or renumbered label starts, so that the backfill is decided once. */
  private long begin(Imap imap, Imap.Label label, Mailboxes.@Nullable Progress before)
      throws ProtocolException {
    long last = imap.newest(label, 1).stream().mapToLong(Imap.Listed::uid).max().orElse(0);
    if (last == 0 && label.messages() > 0) {
      // Starting from 0 would read the whole label.
      throw SourceException.ofOneItem(
          "label", "The label '" + name + "' changed while it was listed.");
    }
    long done =
        startOf(imap.newest(label, backfill.most()), Instant.now().minus(backfill.oldest()), last);
    if (before != null) {
      done =
          startOf(
              imap.newest(label, RENUMBERED_SEARCH), before.polledAt().minus(CLOCK_SLACK), done);
    }
    store
        .audit()
        .append(
            AuditEvent.of(
                    "mail.began", Context.local("mail"), before == null ? "new" : "renumbered")
                .source(mailbox + "/" + name)
                .with("mailbox", mailbox)
                .with("uid_validity", validity)
                .with("after_uid", done));
    store.mailboxes().advance(mailbox, name, validity, done);
    return done;
  }

  private static long startOf(List<Imap.Listed> messages, Instant since, long atMost) {
    return messages.stream()
        .filter(message -> !message.received().isBefore(since))
        .mapToLong(message -> message.uid() - 1)
        .reduce(atMost, Math::min);
  }

  void settle(long uid) {
    open.remove(uid);
    settled.add(uid);
    save();
  }

  private void save() {
    long done = open.isEmpty() ? highest : open.first() - 1;
    store.mailboxes().advance(mailbox, name, validity, done);
    settled.headSet(done, true).clear();
  }
}
