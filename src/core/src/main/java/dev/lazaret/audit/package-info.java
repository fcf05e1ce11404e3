/**
 * Writes, signs, verifies and exports the hash-chained audit log. Start with {@link
 * dev.lazaret.audit.AuditLog}.
 */
package dev.lazaret.audit;
