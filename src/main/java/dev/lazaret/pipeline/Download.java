package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Reason;
import dev.lazaret.egress.Fetcher;
import dev.lazaret.egress.Refusal;
import dev.lazaret.egress.Refused;
import dev.lazaret.egress.WebAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Fetches the URL that names the arrival. A refusal goes on as a rejected document. */
record Download(Fetcher fetcher, EgressAudit audit, Function<String, Optional<Reason>> blockOf)
    implements Step {
  @Override
  public void apply(Passage passage) {
    Arrival asked = passage.arrival;
    try {
      Optional<Reason> block = blockOf.apply(WebAddress.parse(asked.name()).host());
      if (block.isPresent()) {
        passage.arrival = asked.withContent(asked.content(), block.get()).withKey(null);
        return;
      }
      Fetcher.Page page = fetcher.fetch(asked.name(), Objects.requireNonNull(passage.scope));
      var from = new Arrival.Fetched(page.url().toString(), page.url().host());
      passage.arrival =
          asked.withContent(page.content(), null).declaredAs(page.type()).fetchedFrom(from);
    } catch (Refused refused) {
      if (refused.refusal().blocked()) {
        audit.blocked(asked, asked.name(), refused.refusal(), refused.redirectedTo());
      }
      // A site that failed may answer next time, and a block may be lifted, so the key stays free.
      boolean lasting = refused.refusal().blocked() && refused.refusal() != Refusal.BLOCKED_HOST;
      Reason reason =
          refused.refusal() == Refusal.BLOCKED_HOST
              ? Optional.ofNullable(refused.redirectedTo())
                  .flatMap(blockOf)
                  .orElse(refused.reason())
              : refused.reason();
      passage.arrival =
          asked.withContent(asked.content(), reason).withKey(lasting ? asked.key() : null);
    }
  }
}
