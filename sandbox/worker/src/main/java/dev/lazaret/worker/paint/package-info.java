/**
 * Decides whether laid-out text can be seen, given what is painted behind it and over it. Start
 * with {@code Sight}.
 */
package dev.lazaret.worker.paint;
