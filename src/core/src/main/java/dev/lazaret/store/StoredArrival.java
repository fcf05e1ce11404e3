package dev.lazaret.store;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;

/** An arrival with its original bytes and the options it was read with, ready to be run again. */
public record StoredArrival(Arrival arrival, IngestOptions options) {
  /** The same bytes and source as a new arrival of another task, without a key. */
  StoredArrival copyFor(Context reader) {
    Arrival fresh = Arrival.of(arrival.channel(), arrival.name(), arrival.content(), reader);
    return new StoredArrival(
        new Arrival(
            fresh.id(),
            arrival.channel(),
            arrival.name(),
            arrival.declaredType(),
            arrival.content(),
            reader,
            arrival.receivedAt(),
            arrival.fetched(),
            arrival.mailed(),
            null,
            arrival.refusal()),
        options);
  }
}
