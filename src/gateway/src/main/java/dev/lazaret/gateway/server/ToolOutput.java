package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tool's answer as an agent gets it. Its JSON is the {@code result} of a decision.
 *
 * @param reason why the content is withheld, if it is
 * @param text all of the content, fenced
 * @param structured the structured result in its own shape and types, with each string cleaned
 * @param error the tool reported a failure
 * @param documents the ids under which the answer was recorded
 */
public record ToolOutput(
    String origin,
    Verdict verdict,
    @Nullable Reason reason,
    String text,
    @Nullable JsonNode structured,
    boolean error,
    List<String> documents) {}
