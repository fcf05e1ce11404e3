/**
 * Unpacks zip files into members, each of which the host then admits as a document of its own.
 * Start with {@code ZipReader}.
 */
package dev.lazaret.worker.archive;
