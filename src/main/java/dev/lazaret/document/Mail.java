package dev.lazaret.document;

import dev.lazaret.wire.MailHeader.Mailbox;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mail's headers, cleaned and scanned.
 *
 * @param date ISO 8601 with an offset, as the sender states it
 * @param thread an opaque id that the mails of one conversation share
 */
public record Mail(
    @Nullable Mailbox from,
    List<Mailbox> to,
    List<Mailbox> cc,
    List<Mailbox> replyTo,
    @Nullable String date,
    @Nullable String messageId,
    @Nullable String inReplyTo,
    String thread,
    Authentication authentication) {

  /** The results from the operator's own server, in RFC 8601's words, or "unknown". */
  public record Authentication(String spf, String dkim, String dmarc) {
    public static final Authentication UNKNOWN =
        new Authentication("unknown", "unknown", "unknown");
  }

  /** Only what cannot hold a sentence, as a name, an address or a Message-ID can. */
  public Mail withoutProse() {
    return new Mail(
        null, List.of(), List.of(), List.of(), date, null, null, thread, authentication);
  }
}
