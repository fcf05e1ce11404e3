package dev.lazaret.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.gateway.policy.Effect;

/**
 * A tool that a task may call.
 *
 * @param name {@code SERVER.TOOL}
 * @param inputSchema the server's, in which a bound argument is no longer required
 */
public record OfferedTool(String name, Effect effect, String description, ObjectNode inputSchema) {}
