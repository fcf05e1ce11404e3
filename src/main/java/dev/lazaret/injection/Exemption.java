package dev.lazaret.injection;

import dev.lazaret.document.Seen;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Switches one rule off for one source or one passage, through the day on which it expires (UTC).
 *
 * @param host the host that was dialled
 * @param sender a From domain with an aligned DMARC pass
 * @param text the whole of one passage, which is then left alone wherever it comes from
 */
public record Exemption(
    String rule,
    @Nullable String host,
    @Nullable String sender,
    @Nullable String text,
    String reason,
    LocalDate expires) {

  public boolean expired() {
    return LocalDate.now(ZoneOffset.UTC).isAfter(expires);
  }

  /** Whether the passage is this exception's own, however its lines are wrapped. */
  boolean covers(Passage passage, String source) {
    return text != null
        && rule.equals(passage.rule().id())
        && collapsed(text).equals(collapsed(source.substring(passage.start(), passage.end())));
  }

  private static String collapsed(String passage) {
    return passage.replaceAll("(?U)\\s+", " ").strip();
  }

  boolean covers(Seen seen) {
    return ((host != null && host.equalsIgnoreCase(seen.host()))
        || (sender != null && sender.equalsIgnoreCase(seen.senderDomain())));
  }
}
