/**
 * Reads plain text, CSV, JSON, XML, feeds and calendars, and text that a caller submits for
 * scanning. Start with {@code TextReader}.
 */
package dev.lazaret.worker.text;
