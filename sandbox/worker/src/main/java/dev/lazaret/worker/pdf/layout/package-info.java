/**
 * Turns the positioned letters of a PDF page or an image into headings, paragraphs, lists and
 * tables in reading order. Start with {@code PageLayoutAnalysis}.
 */
package dev.lazaret.worker.pdf.layout;
