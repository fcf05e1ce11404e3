package dev.lazaret.store;

import dev.lazaret.access.CanonicalNames;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Document;
import dev.lazaret.document.Mail;
import dev.lazaret.document.Outcome;
import dev.lazaret.wire.MailHeader;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An arrival's file or one of its attachments, on its way into the store. */
record RecordedFile(Arrival arrival, Outcome outcome, @Nullable RecordedFile parent) {
  /** RFC 5321's limit for a path. It also keeps a forged From line within what an index takes. */
  private static final int MAX_ADDRESS = 256;

  /** The whole tree, with each parent before its attachments. */
  static List<RecordedFile> allOf(Arrival arrival, Outcome outcome) {
    if (!outcome.document().id().equals(arrival.id())) {
      throw new IllegalArgumentException("a document must have its arrival's id");
    }
    List<RecordedFile> parts = new ArrayList<>();
    new RecordedFile(arrival, outcome, null).addTo(parts);
    return parts;
  }

  private void addTo(List<RecordedFile> parts) {
    parts.add(this);
    outcome.attachments().forEach(child -> new RecordedFile(arrival, child, this).addTo(parts));
  }

  Document document() {
    return outcome.document();
  }

  String id() {
    return document().id();
  }

  @Nullable String parentId() {
    return parent == null ? null : parent.id();
  }

  @Nullable String sha256() {
    return document().source().sha256();
  }

  @Nullable String host() {
    return arrival.fetched() == null ? null : CanonicalNames.host(arrival.fetched().host());
  }

  @Nullable String sender() {
    MailHeader header = outcome.evidence().mail();
    if (header == null || header.from() == null || header.from().address() == null) {
      return parent == null ? null : parent.sender();
    }
    String address = CanonicalNames.address(header.from().address());
    return address.substring(Math.max(0, address.length() - MAX_ADDRESS));
  }

  @Nullable String shownSender() {
    Mail mail = document().mail();
    return mail == null || mail.from() == null ? null : mail.from().address();
  }

  @Nullable String thread() {
    if (document().mail() != null) {
      return document().mail().thread();
    }
    return parent == null ? null : parent.thread();
  }

  /** A mail's stated date, unless that lies after its arrival; for all else, the arrival. */
  Instant dated() {
    MailHeader header = outcome.evidence().mail();
    Instant received = arrival.receivedAt();
    if (header == null || header.date() == null) {
      return parent == null ? received : parent.dated();
    }
    try {
      Instant stated = OffsetDateTime.parse(header.date()).toInstant();
      return stated.isBefore(received) && stated.isAfter(Instant.EPOCH) ? stated : received;
    } catch (DateTimeParseException e) {
      return received;
    }
  }

  /** What charts group by: the host that was dialled, the sender, or else the channel. */
  String source() {
    String host = host();
    return host != null ? host : Objects.requireNonNullElse(sender(), arrival.channel().code());
  }

  /** The scanned name or URL, without a query. */
  @Nullable String name() {
    String url = document().source().url();
    String name = url == null ? document().source().name() : url;
    return name == null ? null : AuditEvent.withoutQuery(name);
  }
}
