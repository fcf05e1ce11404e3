/**
 * Sends results and alerts from the outbox to HTTP endpoints, at least once. Start at {@code
 * WebhookDispatcher}.
 */
package dev.lazaret.webhook;
