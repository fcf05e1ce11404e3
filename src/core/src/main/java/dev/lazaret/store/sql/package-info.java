/**
 * Runs the same SQL on SQLite and PostgreSQL, and migrates the schema. Start with {@link
 * dev.lazaret.store.sql.Database}.
 */
package dev.lazaret.store.sql;
