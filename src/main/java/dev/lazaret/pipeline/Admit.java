package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Reasons;
import dev.lazaret.document.Seen;
import dev.lazaret.egress.Fetcher;
import dev.lazaret.settings.Limits;
import dev.lazaret.store.Decisions;
import dev.lazaret.wire.Failure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns away what is past a limit, before anything reads it. */
record Admit(Limits limits, Fetcher fetcher, Supplier<Decisions> decisions) implements Step {
  @Override
  public void apply(Passage passage) {
    Arrival arrival = passage.arrival;
    Arrival.Fetched fetched = arrival.fetched();
    if (fetched != null) {
      passage.seen = new Seen(arrival.channel(), fetched.host(), null);
      passage.secrets = fetcher.secretsSentFor(arrival.name());
    }
    Failure failure = failure(passage);
    if (arrival.refusal() != null) {
      passage.reject(arrival.refusal());
    } else if (failure != null) {
      passage.reject(Reasons.of(failure, limits));
    } else {
      applyDecisions(passage, arrival.content().sha256(), decisions.get());
    }
  }

  static void applyDecisions(Passage passage, String sha256, Decisions decisions) {
    passage.released = decisions.released(sha256);
    passage.confirmed = decisions.quarantined(sha256);
  }

  private @Nullable Failure failure(Passage passage) {
    long size = passage.arrival.content().size();
    if (passage.unpackFailure != null) {
      return passage.unpackFailure;
    }
    if ((size == 0 && passage.arrival.channel() != Channel.SCAN) || size > limits.bytes()) {
      return size == 0 ? Failure.EMPTY : Failure.TOO_LARGE;
    }
    if (passage.depth > limits.depth()) {
      return Failure.TOO_DEEP;
    }
    return passage.budget.expiry();
  }
}
