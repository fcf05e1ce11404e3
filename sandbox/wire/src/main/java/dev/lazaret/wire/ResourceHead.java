package dev.lazaret.wire;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link PageResources.Response} without its bytes, which follow in a frame of their own. */
public record ResourceHead(
    int status, String url, @Nullable String contentType, Map<String, String> headers) {}
