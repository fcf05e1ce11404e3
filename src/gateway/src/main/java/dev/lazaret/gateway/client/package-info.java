/**
 * Speaks MCP to a server, over a confined process's streams or through the egress proxy. What it
 * returns is raw. Start at {@link ServerClient}.
 */
@NullMarked
package dev.lazaret.gateway.client;

import org.jspecify.annotations.NullMarked;
