package dev.lazaret.gateway.ledger;

import dev.lazaret.store.keys.Keys;
import dev.lazaret.values.FoundValue;
import dev.lazaret.values.ValueFinder;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keyed digests of the values that a call took from documents. The log holds no value, and these
 * let a trace find the sentence that had one, however it was spelled there.
 */
public record ValueDigests(Keys keys) {
  private static final int MAX_DIGESTS = 64;
  private static final int LENGTH = 16;

  /** One digest for each way to read the value. */
  public Stream<String> of(FoundValue value) {
    return value.readings().stream()
        .sorted()
        .map(reading -> keys.digest("traced value", reading).substring(0, LENGTH));
  }

  /** A value on record is left out, since no stranger chose it. */
  List<String> ofSources(List<ValueSource> sources) {
    return sources.stream()
        .filter(source -> source.document() != null && !source.onRecord())
        .map(ValueSource::value)
        .distinct()
        .limit(MAX_DIGESTS)
        .flatMap(value -> Stream.of(ValueFinder.find(value), ValueFinder.asked(value)))
        .flatMap(List::stream)
        .flatMap(this::of)
        .distinct()
        .limit(MAX_DIGESTS)
        .toList();
  }
}
