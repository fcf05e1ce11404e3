/**
 * Holds the records that describe a document, and writes a document as Markdown for a prompt. Start
 * with {@link dev.lazaret.document.Document}, which is what an agent gets, and then read {@code
 * Fence}.
 */
package dev.lazaret.document;
