/**
 * Finds amounts, dates, identifiers, addresses and links in text, and compares them across their
 * spellings. Start with {@link dev.lazaret.values.ValueFinder}.
 */
package dev.lazaret.values;
