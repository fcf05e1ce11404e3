package dev.lazaret.document;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where a document came from. What was refused before it was read has no size or digest. */
public record Source(
    Channel channel,
    @Nullable String name,
    @Nullable String url,
    @Nullable String mediaType,
    @Nullable Long bytes,
    @Nullable String sha256,
    Instant receivedAt) {}
