package dev.lazaret.pipeline;

import dev.lazaret.document.IngestOptions;
import dev.lazaret.fields.Profile;
import dev.lazaret.injection.Neutraliser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one arrival and all that it holds are treated. {@link Pipeline#handling} makes one.
 *
 * @param rules one rule set for the whole tree, though the live one may change meanwhile
 * @param retriesOutage the caller will try again, so a scanner that is down throws {@link
 *     dev.lazaret.error.UnavailableException} instead of quarantining the document
 * @param secrets credentials that the source holds, which are masked if they come back
 */
public record Handling(
    IngestOptions options,
    @Nullable Profile profile,
    Neutraliser rules,
    boolean retriesOutage,
    List<String> secrets) {

  public Handling retryingOutages() {
    return new Handling(options, profile, rules, true, secrets);
  }

  public Handling withRules(Neutraliser draft) {
    return new Handling(options, profile, draft, retriesOutage, secrets);
  }

  public Handling masking(List<String> credentials) {
    return new Handling(options, profile, rules, retriesOutage, credentials);
  }
}
