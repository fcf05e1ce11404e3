/** The HTTP server behind the API, MCP and the console. Start at {@code WebServer}. */
package dev.lazaret.http;
