package dev.lazaret.store;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tool's result that a task is about to get.
 *
 * @param tool {@code SERVER.TOOL}
 * @param companyTool false for a server that is marked {@code outside}
 * @param documents the ids of the documents that the pipeline made of the result
 * @param structured the structured result as the agent gets it, if there is one
 * @param arguments those that the agent was free to choose; a result that only repeats one does not
 *     vouch for it
 */
public record ToolReading(
    String tool,
    boolean confidential,
    boolean companyTool,
    List<String> documents,
    @Nullable JsonNode structured,
    JsonNode arguments) {}
