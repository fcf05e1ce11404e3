package dev.lazaret.injection;

/** A text that the whole rule set must treat as an attack, or as ordinary. */
public record Example(String text, boolean attack, String file, int line) {}
