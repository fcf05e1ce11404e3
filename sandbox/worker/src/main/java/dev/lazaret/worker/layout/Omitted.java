package dev.lazaret.worker.layout;

import dev.lazaret.wire.RemovalRule;

/** Something that the page holds and does not show, or that would act if we let it. */
public record Omitted(RemovalRule rule, String text, String cause) implements Content {}
