package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Verdict;
import dev.lazaret.gateway.client.ServerClient;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/**
 * The tools of one server that an agent may see. Its promise: each definition that it gives equals
 * the pinned one, and has been through the pipeline.
 */
public final class ToolCatalog {
  private static final Context GATEWAY = new Context("lazaret", "gateway", "none");

  private record Scanned(JsonNode definition, String rules, ObjectNode cleaned) {}

  private final PinnedTools pinned;
  private final ContentCleaner cleaner;
  private final Map<String, Scanned> scanned = new ConcurrentHashMap<>();

  public ToolCatalog(PinnedTools pinned, ContentCleaner cleaner) {
    this.pinned = pinned;
    this.cleaner = cleaner;
  }

  public PinnedTools pinned() {
    return pinned;
  }

  public ServerClient client() {
    return pinned.client();
  }

  public Optional<ObjectNode> find(String tool) {
    return pinned.find(tool).flatMap(definition -> offered(tool, definition));
  }

  /** The definition that {@link #find} last gave. */
  Optional<ObjectNode> lastFound(String tool) {
    return Optional.ofNullable(scanned.get(tool)).map(Scanned::cleaned);
  }

  /** Asks the server, and returns the tools that are offered. */
  public List<ObjectNode> all() {
    return pinned.refresh().entrySet().stream()
        .flatMap(tool -> offered(tool.getKey(), tool.getValue()).stream())
        .toList();
  }

  private Optional<ObjectNode> offered(String tool, JsonNode definition) {
    String rules = cleaner.handling().get().rules().digest();
    Scanned known = scanned.get(tool);
    if (known != null && known.definition().equals(definition) && known.rules().equals(rules)) {
      return Optional.of(known.cleaned());
    }
    Document document = cleaner.examine(GATEWAY, definition);
    Optional<ObjectNode> cleaned =
        cleaner
            .parsed(document, definition)
            .filter(
                after ->
                    after.path("name").equals(definition.path("name"))
                        && sameKeys(after, definition))
            .map(ObjectNode.class::cast);
    cleaned.ifPresent(after -> scanned.put(tool, new Scanned(definition, rules, after)));
    if (cleaned.isEmpty() || document.verdict() == Verdict.FLAGGED) {
      LoggerFactory.getLogger(ToolCatalog.class)
          .warn(
              "The definition of {} of the server {} {}: {}",
              tool,
              client().name(),
              cleaned.isEmpty() ? "cannot be cleaned, so it is withheld" : "was cut or flagged",
              document.reason() != null
                  ? document.reason().message()
                  : document.findings().stream().map(Finding::rule).distinct().toList());
    }
    return cleaned;
  }

  /** A cut in a key would describe a tool that the server does not have. */
  private static boolean sameKeys(JsonNode one, JsonNode other) {
    if (one.getNodeType() != other.getNodeType() || one.size() != other.size()) {
      return false;
    }
    for (int i = 0; one.isArray() && i < one.size(); i++) {
      if (!sameKeys(one.get(i), other.get(i))) {
        return false;
      }
    }
    return one.properties().stream()
        .allMatch(entry -> sameKeys(entry.getValue(), other.path(entry.getKey())));
  }
}
