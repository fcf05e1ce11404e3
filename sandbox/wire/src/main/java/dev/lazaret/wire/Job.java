package dev.lazaret.wire;

import org.jspecify.annotations.Nullable;

/**
 * What the host tells a worker beside a document's bytes.
 *
 * @param name the file's name: a hint among text formats, never proof of a type
 * @param declaredType the Content-Type that came with it, with any charset
 * @param url where a fetched page came from; only then are its resources fetched
 */
public record Job(
    String name,
    @Nullable String declaredType,
    @Nullable String url,
    ReadOptions options,
    Allowance allowance) {}
