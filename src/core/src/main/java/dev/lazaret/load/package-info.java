/**
 * Keeps the host within its heap, and makes tasks take turns when memory or sandboxes are short.
 * Start with {@link dev.lazaret.load.MemoryBudget}.
 */
package dev.lazaret.load;
