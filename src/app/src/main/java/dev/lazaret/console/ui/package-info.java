/**
 * The small elements that pages are built from. Start at {@code Ui}. Outside text goes through
 * {@code EscapedText}.
 */
package dev.lazaret.console.ui;
