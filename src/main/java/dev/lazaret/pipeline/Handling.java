package dev.lazaret.pipeline;

import dev.lazaret.document.IngestOptions;
import dev.lazaret.fields.Profile;
import dev.lazaret.injection.Neutraliser;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one arrival and all that it holds are treated. {@link Pipeline#handling} makes one.
 *
 * @param rules one rule set for the whole tree, though the live one may change meanwhile
 * @param retriesOutage the caller will try again, so a scanner that is down throws {@link
 *     dev.lazaret.settings.Unavailable} instead of quarantining the document
 * @param released the digests that a reviewer released from quarantine or from masking
 */
public record Handling(
    IngestOptions options,
    @Nullable Profile profile,
    Neutraliser rules,
    boolean retriesOutage,
    Set<String> released) {

  public Handling retryingOutages() {
    return new Handling(options, profile, rules, true, released);
  }

  public Handling withRules(Neutraliser draft) {
    return new Handling(options, profile, draft, retriesOutage, released);
  }

  public Handling releasing(Set<String> digests) {
    return new Handling(options, profile, rules, retriesOutage, Set.copyOf(digests));
  }
}
