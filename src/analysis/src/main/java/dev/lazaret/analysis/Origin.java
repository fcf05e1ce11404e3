package dev.lazaret.analysis;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.ObservedSource;
import dev.lazaret.payment.Supplier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file, and what is known of where it came from.
 *
 * @param digests the SHA-256 of the file, and then of each file around it
 * @param supplier whom the enclosing mail claims to be from
 * @param secrets the operator's credentials for the host that the file came from
 * @param text present where the caller sent text to scan instead of a file
 */
public record Origin(
    Arrival arrival,
    List<String> digests,
    ObservedSource seen,
    @Nullable Supplier supplier,
    List<String> secrets,
    @Nullable SubmittedText text) {

  public static Origin of(Arrival arrival, String sha256, List<String> secrets) {
    Arrival.Fetched fetched = arrival.fetched();
    var seen = new ObservedSource(arrival.channel(), fetched == null ? null : fetched.host(), null);
    return new Origin(arrival, List.of(sha256), seen, null, secrets, null);
  }

  /** The origin of a file that was unpacked from this one. */
  public Origin member(Arrival member, String sha256) {
    List<String> all = Stream.concat(Stream.of(sha256), digests.stream()).toList();
    return new Origin(member, all, seen, supplier, secrets, null);
  }

  /** A forwarded mail is somebody else's words, so it keeps no trust from the mail around it. */
  Origin sentBy(@Nullable String authenticatedDomain, @Nullable Supplier claimed) {
    var now = new ObservedSource(seen.channel(), seen.host(), authenticatedDomain);
    return new Origin(arrival, digests, now, claimed == null ? supplier : claimed, secrets, text);
  }

  /** A page that shows another host's words keeps no trust from its own host. */
  public Origin withoutHost() {
    return new Origin(
        arrival,
        digests,
        new ObservedSource(seen.channel(), null, seen.senderDomain()),
        supplier,
        secrets,
        text);
  }

  public Origin masking(List<String> more) {
    List<String> all = Stream.concat(secrets.stream(), more.stream()).toList();
    return new Origin(arrival, digests, seen, supplier, all, text);
  }

  public Origin withText(@Nullable SubmittedText submitted) {
    return new Origin(arrival, digests, seen, supplier, secrets, submitted);
  }

  /** Whether this is submitted text that cannot be markup, which no parser has to open. */
  public boolean isPlainText() {
    return text != null && !text.mayBeMarkup();
  }
}
