package dev.lazaret.injection;

import dev.lazaret.document.ObservedSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Switches one rule off for one source or one passage, through the day on which it expires (UTC).
 *
 * @param host the host that was dialled
 * @param sender a From domain with an aligned DMARC pass
 * @param text the whole of one passage, which is then left alone wherever it comes from
 * @param textSha256 the digest of that passage, which a pack can give in place of its words
 */
public record Exemption(
    String rule,
    @Nullable String host,
    @Nullable String sender,
    @Nullable String text,
    @Nullable String textSha256,
    String reason,
    LocalDate expires) {

  public boolean expired() {
    return LocalDate.now(ZoneOffset.UTC).isAfter(expires);
  }

  /** Whether the passage is this exception's own, however its lines are wrapped. */
  boolean covers(Passage passage, String source) {
    return textSha256 != null
        && rule.equals(passage.rule().id())
        && textSha256.equals(PassageDigests.of(source.substring(passage.start(), passage.end())));
  }

  /** What it applies to, in words for the operator. */
  public String scope() {
    if (host != null || sender != null) {
      return host != null ? "host " + host : "sender " + sender;
    }
    return text != null
        ? "the passage \"" + text + "\""
        : "the passage with the digest " + textSha256;
  }

  boolean covers(ObservedSource source) {
    return ((host != null && host.equalsIgnoreCase(source.host()))
        || (sender != null && sender.equalsIgnoreCase(source.senderDomain())));
  }
}
