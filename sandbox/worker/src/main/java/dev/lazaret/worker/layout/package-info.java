/**
 * Lays out the boxes of a styled page, so that the position and size of each text are known. Start
 * with {@code Layout}.
 */
package dev.lazaret.worker.layout;
