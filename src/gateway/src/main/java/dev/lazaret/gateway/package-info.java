/**
 * Stands between an agent and its tools. Start with {@link dev.lazaret.gateway.Gateway} and {@code
 * routes/gateway.yaml}. It assumes that the agent has been persuaded, and depends on no detection.
 */
package dev.lazaret.gateway;
