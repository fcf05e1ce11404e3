package dev.lazaret.injection;

import dev.lazaret.document.Seen;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Switches one rule off for one source, through the day on which it expires (UTC).
 *
 * @param host the host that was dialled
 * @param sender a From domain with an aligned DMARC pass
 */
public record Exemption(
    String rule, @Nullable String host, @Nullable String sender, String reason, LocalDate expires) {

  boolean covers(Seen seen, LocalDate today) {
    return !today.isAfter(expires)
        && ((host != null && host.equalsIgnoreCase(seen.host()))
            || (sender != null && sender.equalsIgnoreCase(seen.senderDomain())));
  }
}
