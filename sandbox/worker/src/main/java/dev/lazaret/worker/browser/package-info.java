/**
 * Drives Chromium over its DevTools pipe. {@link dev.lazaret.worker.browser.Tab} loads a page,
 * {@link dev.lazaret.worker.browser.Snapshot} lists its words, and {@link
 * dev.lazaret.worker.browser.PixelJudge} says which of them can be seen.
 */
package dev.lazaret.worker.browser;
