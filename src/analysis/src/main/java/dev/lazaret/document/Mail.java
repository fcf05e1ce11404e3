package dev.lazaret.document;

import dev.lazaret.wire.MailHeader.Mailbox;
import java.util.List;
import java.util.function.UnaryOperator;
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

  /** A copy with the change applied to each string that the sender wrote. */
  public Mail mapStrings(UnaryOperator<String> change) {
    UnaryOperator<Mailbox> each =
        mailbox -> new Mailbox(changed(mailbox.name(), change), changed(mailbox.address(), change));
    return new Mail(
        from == null ? null : each.apply(from),
        to.stream().map(each).toList(),
        cc.stream().map(each).toList(),
        replyTo.stream().map(each).toList(),
        date,
        changed(messageId, change),
        changed(inReplyTo, change),
        thread,
        authentication);
  }

  public Mail with(Authentication results) {
    return new Mail(from, to, cc, replyTo, date, messageId, inReplyTo, thread, results);
  }

  private static @Nullable String changed(@Nullable String text, UnaryOperator<String> change) {
    return text == null ? null : change.apply(text);
  }

  /** A copy without names, addresses and message ids, since each of them could hold a sentence. */
  public Mail withoutProse() {
    return new Mail(
        null, List.of(), List.of(), List.of(), date, null, null, thread, authentication);
  }
}
