/**
 * Shows what was removed from a document, for the console and for reports. Start at {@code
 * Comparison}.
 */
package dev.lazaret.console.evidence;
