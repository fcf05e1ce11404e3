/**
 * Brings in documents from local files, and polls mailboxes and folders. Start at {@code Poller},
 * which implements {@code routes/intake.yaml}.
 */
package dev.lazaret.intake;
