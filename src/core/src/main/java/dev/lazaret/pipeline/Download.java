package dev.lazaret.pipeline;

import dev.lazaret.analysis.Origin;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Reason;
import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.Fetcher;
import dev.lazaret.egress.Refusal;
import dev.lazaret.egress.Visit;
import dev.lazaret.egress.WebAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Fetches the URL that names the arrival. A refusal goes on as a rejected document. */
record Download(Fetcher fetcher, EgressAudit audit, Function<String, Optional<Reason>> blockOf) {
  Stage apply(Stage.Requested file) {
    Visit visit = Objects.requireNonNull(file.context().visit());
    return new Stage.Arrived(file.context(), originOf(fetch(file.origin().arrival(), visit)));
  }

  Origin originOf(Arrival arrival) {
    return originOf(arrival, arrival.content().sha256());
  }

  /** A fetched page is checked for the credentials that were sent to its host. */
  Origin originOf(Arrival arrival, String sha256) {
    return Origin.of(
        arrival,
        sha256,
        arrival.fetched() == null ? List.of() : fetcher.secretsSentFor(arrival.name()));
  }

  static Arrival arrived(Arrival asked, Fetcher.Page page) {
    var from = new Arrival.Fetched(page.url().toString(), page.url().host(), page.access());
    return asked.withContent(page.content(), null).declaredAs(page.type()).fetchedFrom(from);
  }

  private Arrival fetch(Arrival asked, Visit visit) {
    try {
      Optional<Reason> block = blockOf.apply(WebAddress.parse(asked.name()).host());
      if (block.isEmpty()) {
        block = visit.held(asked.name());
      }
      if (block.isPresent()) {
        return asked.withContent(asked.content(), block.get()).withKey(null);
      }
      return arrived(asked, visit.open(asked.name()));
    } catch (EgressException refused) {
      if (refused.refusal().blocked()) {
        audit.blocked(asked, asked.name(), refused.refusal(), refused.redirectedTo());
      }
      // A site that failed may answer next time and a block may be lifted, so neither uses up the
      // idempotency key.
      boolean lasting = refused.refusal().blocked() && refused.refusal() != Refusal.BLOCKED_HOST;
      Reason reason =
          refused.refusal() == Refusal.BLOCKED_HOST
              ? Optional.ofNullable(refused.redirectedTo())
                  .flatMap(blockOf)
                  .orElse(refused.reason())
              : refused.reason();
      return asked.withContent(asked.content(), reason).withKey(lasting ? asked.key() : null);
    }
  }
}
