package dev.lazaret.analysis;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.document.Mail;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.OutsideBytes;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a mail's typed headers from what its sender wrote. */
final class TypedHeaders {
  /** Twice what Microsoft 365 and Gmail let one message have by default. */
  private static final int MAX_RECIPIENTS = 1_000;

  private TypedHeaders() {}

  static Mail of(MailHeader header, Origin origin, Notes.Builder notes) {
    return new Mail(
        header.from(),
        limited(header.to(), notes),
        limited(header.cc(), notes),
        limited(header.replyTo(), notes),
        date(header.date()),
        header.messageId(),
        header.inReplyTo(),
        thread(header, origin),
        Mail.Authentication.UNKNOWN);
  }

  private static List<MailHeader.Mailbox> limited(
      List<MailHeader.Mailbox> written, Notes.Builder notes) {
    if (written.size() <= MAX_RECIPIENTS) {
      return written;
    }
    notes.findings.add(
        Finding.of(
                Finding.Kind.UNREAD,
                "too-many-recipients",
                Finding.Action.OMITTED,
                Location.in(Location.Part.HEADER),
                0)
            .withMessage("Only the first " + MAX_RECIPIENTS + " recipients are listed."));
    return written.subList(0, MAX_RECIPIENTS);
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

  /** A digest of the conversation's first Message-ID, which holds none of the sender's text. */
  private static String thread(MailHeader header, Origin origin) {
    String root =
        Stream.concat(
                header.references().stream(), Stream.of(header.inReplyTo(), header.messageId()))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(origin.digests().get(0));
    return OutsideBytes.of(root.replaceAll("[<>\\s]", "").getBytes(StandardCharsets.UTF_8))
        .sha256()
        .substring(0, 24);
  }
}
