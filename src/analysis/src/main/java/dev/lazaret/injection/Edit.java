package dev.lazaret.injection;

/** Replaces the text from the start up to the end. */
record Edit(int start, int end, String replacement) {}
