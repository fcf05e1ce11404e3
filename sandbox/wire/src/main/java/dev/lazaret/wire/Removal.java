package dev.lazaret.wire;

import org.jspecify.annotations.Nullable;

/**
 * Something that was left out. {@code text} and {@code cause} are for reviewers only.
 *
 * @param block the index of the block that it stood in or before
 * @param text what was left out; may be empty
 * @param cause what decided it: a selector, a style, a sheet's name
 */
public record Removal(
    RemovalRule rule, Place place, int block, String text, String cause, @Nullable Box box) {}
