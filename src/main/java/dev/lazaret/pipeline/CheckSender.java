package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.document.Mail;
import dev.lazaret.document.Seen;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.sender.SenderCheck;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.MailHeader.Mailbox;
import dev.lazaret.wire.OutsideBytes;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a mail's sender, and builds its typed headers afresh from checked strings. */
record CheckSender(SenderCheck senders, Supplier<Suppliers> suppliers) implements Step {
  /** Twice what Microsoft 365 and Gmail let one message have by default. */
  private static final int MAX_RECIPIENTS = 1_000;

  @Override
  public void apply(Passage passage) {
    MailHeader header = passage.reading().mail();
    if (header == null) {
      return;
    }
    Arrival.Mailed mailed = passage.arrival.mailed();
    SenderCheck.Result sender =
        senders.check(
            header, passage.blocks, mailed == null ? null : mailed.mailbox(), suppliers.get());
    passage.findings.addAll(sender.findings());
    if (sender.supplier() != null) {
      passage.supplier = sender.supplier();
    }
    // A forwarded mail is somebody else's words, so it keeps no trust from the mail around it.
    passage.seen =
        new Seen(passage.seen.channel(), passage.seen.host(), sender.authenticatedDomain());
    passage.mail =
        new Mail(
            header.from() == null ? null : mailbox(header.from(), passage),
            mailboxes(header.to(), passage),
            mailboxes(header.cc(), passage),
            mailboxes(header.replyTo(), passage),
            date(header.date()),
            checked(header.messageId(), passage),
            checked(header.inReplyTo(), passage),
            thread(header, passage.arrival),
            sender.authentication());
  }

  private static List<Mailbox> mailboxes(List<Mailbox> written, Passage passage) {
    if (written.size() > MAX_RECIPIENTS) {
      passage.findings.add(
          Finding.of(
                  Finding.Kind.UNREAD,
                  "too-many-recipients",
                  Finding.Action.OMITTED,
                  Location.in(Location.Part.HEADER),
                  0)
              .withMessage("Only the first " + MAX_RECIPIENTS + " recipients are listed."));
    }
    return written.stream()
        .limit(MAX_RECIPIENTS)
        .map(mailbox -> mailbox(mailbox, passage))
        .toList();
  }

  private static Mailbox mailbox(Mailbox written, Passage passage) {
    return new Mailbox(checked(written.name(), passage), checked(written.address(), passage));
  }

  private static @Nullable String checked(@Nullable String text, Passage passage) {
    return OutsideStrings.checked(text, OutsideStrings.MAX_NAME, Location.Part.HEADER, passage);
  }

  private static @Nullable String date(@Nullable String written) {
    try {
      return written == null
          ? null
          : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(OffsetDateTime.parse(written));
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /**
   * A digest of the conversation's first Message-ID, so that it carries none of the sender's text.
   */
  private static String thread(MailHeader header, Arrival arrival) {
    String root =
        Stream.concat(
                header.references().stream(), Stream.of(header.inReplyTo(), header.messageId()))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(arrival.content().sha256());
    return OutsideBytes.of(root.replaceAll("[<>\\s]", "").getBytes(StandardCharsets.UTF_8))
        .sha256()
        .substring(0, 24);
  }
}
