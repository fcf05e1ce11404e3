package dev.lazaret.gateway.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One place where a value of a call was seen. A value that was seen nowhere has no document.
 *
 * @param argument its path, such as {@code to} or {@code payee.iban}
 * @param name the document's, which is outside content
 * @param where as provenance names it, such as visible or hidden text
 */
public record ValueSource(
    String argument,
    String value,
    boolean onRecord,
    @Nullable String document,
    @Nullable String name,
    @Nullable String where) {}
