package dev.lazaret.document;

/** The target of {@code [text][id]} in a document's text. */
public record Link(int id, String url) {}
