/**
 * The messages between the host and the sandboxed worker, which are the only code that the two
 * share. The host trusts nothing that arrives this way. Start with {@code Frame} for the protocol,
 * {@code Job} for the request and {@code Reply} for the answer.
 */
package dev.lazaret.wire;
