/**
 * Finds the way through a long document: its pages, its outline and the passages that match a
 * query. All of it works on the delivered text alone. Start at {@link
 * dev.lazaret.search.DocumentSearch}.
 */
package dev.lazaret.search;
