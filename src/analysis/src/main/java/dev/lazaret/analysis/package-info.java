/**
 * Turns the checked blocks of one file and a policy into a result. Each step is a function from one
 * {@link dev.lazaret.analysis.Analysis} to the next, and cannot reach the store, the keys or the
 * network. Start with {@code Analysis}, and then read {@code Conclude}.
 */
package dev.lazaret.analysis;
