/**
 * Tells people what a task read and tried, from the audit log and the evidence. Start with {@link
 * dev.lazaret.trace.TaskHistory}.
 */
package dev.lazaret.trace;
