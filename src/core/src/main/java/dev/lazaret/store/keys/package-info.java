/**
 * Derives encryption keys and keyed digests from the store's secret. Start with {@link
 * dev.lazaret.store.keys.Keys}.
 */
package dev.lazaret.store.keys;
