package dev.lazaret.gateway.ledger;

import org.jspecify.annotations.Nullable;

/**
 * A passage of a text argument that an approver should look at. Offsets count UTF-16 units.
 *
 * @param kind such as price, terms, deadline, commitment or confidential
 * @param note our own words, such as whose price it is
 */
public record TextMark(
    String argument, int start, int end, String text, String kind, @Nullable String note) {}
