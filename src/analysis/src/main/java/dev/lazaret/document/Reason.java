package dev.lazaret.document;

/** Why content is withheld. The message is the host's own, and names the cause and the remedy. */
public record Reason(String code, String message) {}
