package dev.lazaret.store;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Reason;
import dev.lazaret.store.sql.Sql;
import dev.lazaret.wire.OutsideBytes;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An arrival without its bytes, kept beside them so that it can be run again. */
record ArrivalMetadata(
    String id,
    Channel channel,
    String name,
    @Nullable String declaredType,
    String sha256,
    Context context,
    Instant receivedAt,
    Arrival.@Nullable Fetched fetched,
    Arrival.@Nullable Mailed mailed,
    @Nullable String key,
    @Nullable Reason refusal,
    IngestOptions options) {

  private static final String NAME = "arrival";

  static void put(Sql sql, Chunks chunks, String owner, Arrival arrival, IngestOptions options) {
    chunks.putJson(
        sql,
        owner,
        NAME,
        new ArrivalMetadata(
            arrival.id(),
            arrival.channel(),
            arrival.name(),
            arrival.declaredType(),
            arrival.content().sha256(),
            arrival.context(),
            arrival.receivedAt(),
            arrival.fetched(),
            arrival.mailed(),
            arrival.key(),
            arrival.refusal(),
            options));
    chunks.putOriginal(sql, owner, arrival.content());
  }

  static Optional<StoredArrival> get(Chunks chunks, String owner) {
    return withoutBytes(chunks, owner)
        .flatMap(found -> chunks.original(owner, found.sha256).map(found::holding));
  }

  static Optional<ArrivalMetadata> withoutBytes(Chunks chunks, String owner) {
    return chunks.json(owner, NAME, ArrivalMetadata.class);
  }

  /** Loads an arrival with empty content, for work that needs only its origin. */
  static Optional<StoredArrival> getEmpty(Chunks chunks, String owner) {
    return withoutBytes(chunks, owner).map(found -> found.holding(OutsideBytes.of(new byte[0])));
  }

  private StoredArrival holding(OutsideBytes content) {
    return new StoredArrival(
        new Arrival(
            id,
            channel,
            name,
            declaredType,
            content,
            context,
            receivedAt,
            fetched,
            mailed,
            key,
            refusal),
        options);
  }
}
