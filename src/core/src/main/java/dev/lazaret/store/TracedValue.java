package dev.lazaret.store;

import dev.lazaret.values.FoundValue;

/** A value in a text, with where it came from. */
public record TracedValue(FoundValue value, ValueOrigin origin) {}
