/**
 * Finds Lazaret's home and reads {@code settings.yaml}. It also holds small value types that many
 * packages share. Start with {@link dev.lazaret.settings.Settings}.
 */
package dev.lazaret.settings;
