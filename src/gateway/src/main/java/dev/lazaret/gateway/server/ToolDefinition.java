package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** What a server says of a tool, after it was scanned and pinned. */
public record ToolDefinition(
    String description, ObjectNode inputSchema, @Nullable ObjectNode outputSchema) {}
