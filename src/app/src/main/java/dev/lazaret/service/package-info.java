/**
 * Checks and maintains a running service. Start at {@code StartChecks}, and then read {@code
 * Monitoring} and {@code Housekeeping}.
 */
package dev.lazaret.service;
