package dev.lazaret.worker.browser;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.lazaret.wire.RemovalRule;

/** Why a word is not seen; the cause is for reviewers. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Hiding(RemovalRule rule, String cause) {}
