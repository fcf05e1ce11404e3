/**
 * Starts workers and clamd in gVisor, limits what they may use, and checks every reply of a worker.
 * Start with {@link dev.lazaret.sandbox.WorkerPool}, which gives each document a worker. {@code
 * GvisorLauncher} starts the sandboxes, and {@code ReplyReader} checks what comes back.
 */
package dev.lazaret.sandbox;
