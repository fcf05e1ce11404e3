package dev.lazaret.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mail's listed headers, decoded and as its sender wrote them. The subject is the title.
 *
 * @param date ISO 8601 with an offset
 * @param authenticationResults each Authentication-Results value, unfolded, topmost first
 */
public record MailHeader(
    @Nullable Mailbox from,
    List<Mailbox> to,
    List<Mailbox> cc,
    List<Mailbox> replyTo,
    @Nullable String date,
    @Nullable String messageId,
    @Nullable String inReplyTo,
    List<String> references,
    List<String> authenticationResults) {

  /** A display name and an address; either can be missing. */
  public record Mailbox(@Nullable String name, @Nullable String address) {}
}
