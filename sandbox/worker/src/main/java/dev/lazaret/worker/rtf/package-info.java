/**
 * Reads Rich Text Format as a word processor shows it, and recovers the HTML that Outlook wraps in
 * it. Start with {@code RtfReader}.
 */
package dev.lazaret.worker.rtf;
