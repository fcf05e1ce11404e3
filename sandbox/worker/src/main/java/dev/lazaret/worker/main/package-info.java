/**
 * The worker's entry point, which chooses a reader for each document and turns every exception into
 * a failure code. Start with {@code DocumentReader}.
 */
package dev.lazaret.worker.main;
