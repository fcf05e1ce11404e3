package dev.lazaret.worker.layout;

/** What a box holds, in the order of the source. */
public sealed interface Content permits CssBox, TextRun, Omitted {}
