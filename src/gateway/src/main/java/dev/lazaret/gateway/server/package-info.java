/** The MCP servers behind the gateway. Start at {@link ToolServers}. */
@NullMarked
package dev.lazaret.gateway.server;

import org.jspecify.annotations.NullMarked;
