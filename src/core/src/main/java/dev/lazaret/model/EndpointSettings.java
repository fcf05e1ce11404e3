package dev.lazaret.model;

import dev.lazaret.settings.Secret;
import dev.lazaret.settings.TimeSpan;
import org.jspecify.annotations.Nullable;

/**
 * An OpenAI-compatible endpoint, as the settings name it.
 *
 * @param url what comes before /chat/completions
 * @param trust a PEM file, in place of Java's trust store
 * @param timeout for one answer
 */
public record EndpointSettings(
    String url,
    String model,
    @Nullable Secret apiKey,
    @Nullable String trust,
    @Nullable TimeSpan timeout) {}
