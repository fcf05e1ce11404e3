/**
 * Parses style sheets and computes the style of each element of a page. Start with {@code Cascade}.
 */
package dev.lazaret.worker.css;
