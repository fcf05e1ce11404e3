/**
 * Sets up JSON and JSON Schema once for the whole host. Start with {@link dev.lazaret.json.Json}.
 */
package dev.lazaret.json;
