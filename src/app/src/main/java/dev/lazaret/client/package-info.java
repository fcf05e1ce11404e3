/**
 * Calls a running service for the commands that take {@code --server}. Its only class is {@code
 * RemoteAgentApi}.
 */
package dev.lazaret.client;
