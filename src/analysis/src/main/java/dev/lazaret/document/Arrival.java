package dev.lazaret.document;

import dev.lazaret.wire.MarkupSigns;
import dev.lazaret.wire.OutsideBytes;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Bytes as they came in, with what the host knows about their origin.
 *
 * @param id becomes the document's id
 * @param name the outside name: a file's, or the URL that was asked for
 * @param declaredType the Content-Type that came with the bytes
 * @param key makes a repeat harmless: one task's arrivals with one key are recorded once
 * @param refusal why it was turned away before it was read; the content is then empty
 */
public record Arrival(
    String id,
    Channel channel,
    String name,
    @Nullable String declaredType,
    OutsideBytes content,
    Context context,
    Instant receivedAt,
    @Nullable Fetched fetched,
    @Nullable Mailed mailed,
    @Nullable String key,
    @Nullable Reason refusal) {

  /** Where a page was found, after redirects and navigations, and how if that is known. */
  public record Fetched(String url, String host, @Nullable PageAccess access) {
    public Fetched(String url, String host) {
      this(url, host, null);
    }

    /** The address that the page finds itself at. */
    public String location() {
      return access == null || access.fragment() == null ? url : url + "#" + access.fragment();
    }
  }

  /** The configured mailbox and the folder or label that a mail was read from. */
  public record Mailed(String mailbox, String label) {}

  public static Arrival of(Channel channel, String name, OutsideBytes content, Context context) {
    return new Arrival(
        UUID.randomUUID().toString(),
        channel,
        name,
        null,
        content,
        context,
        Instant.now().truncatedTo(ChronoUnit.MILLIS),
        null,
        null,
        null,
        null);
  }

  /** A text to scan. Its channel grants the sender nothing, such as a link to follow. */
  public static Arrival ofText(String text, Context context) {
    return of(Channel.SCAN, "text", OutsideBytes.of(text.getBytes(StandardCharsets.UTF_8)), context)
        .declaredAs(MarkupSigns.SCANNED_TYPE);
  }

  /** A URL that is yet to be fetched. */
  public static Arrival toFetch(String url, Context context) {
    return of(Channel.WEB, url, OutsideBytes.of(new byte[0]), context);
  }

  public static Arrival refused(Channel channel, String name, Context context, Reason why) {
    OutsideBytes empty = OutsideBytes.of(new byte[0]);
    return of(channel, name, empty, context).withContent(empty, why);
  }

  public Arrival declaredAs(@Nullable String type) {
    return new Arrival(
        id, channel, name, type, content, context, receivedAt, fetched, mailed, key, refusal);
  }

  public Arrival fetchedFrom(Fetched from) {
    return new Arrival(
        id, channel, name, declaredType, content, context, receivedAt, from, mailed, key, refusal);
  }

  public Arrival mailedTo(Mailed to) {
    return new Arrival(
        id, channel, name, declaredType, content, context, receivedAt, fetched, to, key, refusal);
  }

  public Arrival withKey(@Nullable String once) {
    return new Arrival(
        id,
        channel,
        name,
        declaredType,
        content,
        context,
        receivedAt,
        fetched,
        mailed,
        once,
        refusal);
  }

  /** A copy with the bytes that its URL gave, or with the reason why the fetch was refused. */
  public Arrival withContent(OutsideBytes bytes, @Nullable Reason why) {
    return new Arrival(
        id, channel, name, declaredType, bytes, context, receivedAt, fetched, mailed, key, why);
  }
}
