/**
 * Reads HTML, SVG and Markdown as a browser shows them, and writes the visible text as blocks.
 * Start with {@code HtmlReader}.
 */
package dev.lazaret.worker.html;
