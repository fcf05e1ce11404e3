/**
 * The web pages for reviewers, operators and finance. Start at {@code Console}, which lists the
 * pages, and {@code SessionGuard}, which checks access to them.
 */
package dev.lazaret.console;
