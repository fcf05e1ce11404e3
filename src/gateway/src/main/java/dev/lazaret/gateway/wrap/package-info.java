/**
 * Stands between one MCP client and one server, under the server's own names. Start at {@link
 * WrapProxy}.
 */
@NullMarked
package dev.lazaret.gateway.wrap;

import org.jspecify.annotations.NullMarked;
