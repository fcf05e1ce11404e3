/**
 * Offers the agents' operations as MCP tools, over HTTP and over standard input and output. Start
 * at {@code Tools}.
 */
package dev.lazaret.mcp;
