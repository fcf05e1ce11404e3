package dev.lazaret.wire;

import org.jspecify.annotations.Nullable;

/** A {@link StyleSheets.Sheet} without its bytes, which follow in a frame of their own. */
public record SheetHead(String url, @Nullable String declaredType) {}
