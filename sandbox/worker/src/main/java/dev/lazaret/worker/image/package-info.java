/**
 * Reads the text in images and scanned pages with Tesseract, and removes words that are too faint
 * for a person. Start with {@code ImageReader} for image files, and {@code Ocr} for the
 * recognition.
 */
package dev.lazaret.worker.image;
