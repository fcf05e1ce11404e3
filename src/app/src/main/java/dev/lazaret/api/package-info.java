/**
 * The HTTP API for agents and orchestrators. Start at {@code AgentService}, which holds each
 * request to its task's boundary and budgets.
 */
package dev.lazaret.api;
