/**
 * The public Java API. Start at {@link dev.lazaret.Lazaret}, which returns each document as a
 * {@link dev.lazaret.Sanitized}.
 */
package dev.lazaret;
