/**
 * Decides who may do what. Agents have tasks with a boundary, and people have accounts with roles.
 * Start with {@link dev.lazaret.access.Tasks} and {@link dev.lazaret.access.Accounts}.
 */
package dev.lazaret.access;
