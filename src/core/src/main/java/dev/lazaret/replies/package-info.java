/**
 * Checks what an agent is about to tell a person. Start with {@link
 * dev.lazaret.replies.ReplyCheck}.
 */
package dev.lazaret.replies;
