package dev.lazaret.wire;

/** What one worker may spend: the page limit, and what is left of its tree's budget. */
public record Allowance(int pages, int members, long unpackedBytes, long millis) {}
