package dev.lazaret.document;

/**
 * A passage of outside text that the host acted on: an injection, a secret, new bank details. For
 * reviewers only; the agent gets {@link #finding()}.
 *
 * @param text the passage as it was written
 * @param hidden whether it stood in text that was already removed
 */
public record Cut(Finding finding, String text, double score, boolean hidden) {}
