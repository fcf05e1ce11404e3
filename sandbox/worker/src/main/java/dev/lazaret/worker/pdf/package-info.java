/**
 * Reads what the pages of a PDF show. It lists what each page draws, judges each glyph by geometry
 * or by rendering, and checks scans with OCR. Start with {@code PdfReader}, and then read {@code
 * PageReader}.
 */
package dev.lazaret.worker.pdf;
