/**
 * Holds the exceptions that all host modules share, and the time limit of an analysis step. Start
 * with {@link dev.lazaret.error.UsageException} for a caller's mistake and {@code
 * UnavailableException} for a service that is down.
 */
package dev.lazaret.error;
