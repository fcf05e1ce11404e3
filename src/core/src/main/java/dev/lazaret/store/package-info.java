/**
 * Stores results, evidence and review decisions, and decides which of them a task may read. Start
 * with {@link dev.lazaret.store.Store}, and then read {@link dev.lazaret.store.Documents}.
 */
package dev.lazaret.store;
