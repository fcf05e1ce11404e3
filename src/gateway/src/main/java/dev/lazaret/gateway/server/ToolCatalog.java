package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Verdict;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.gateway.client.ServerClient;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The tools of one server that an agent may see. Its promise: each definition that it gives equals
 * the pinned one, and has been through the pipeline.
 */
public final class ToolCatalog {
  /** A server's instructions are pinned under this name, which no tool can have. */
  public static final String INSTRUCTIONS = "(instructions)";

  private static final Pattern NAME = Pattern.compile("[\\w./:-]{1,128}");
  private static final Context GATEWAY = new Context("lazaret", "gateway", "none");
  private static final long OLDEST = Duration.ofSeconds(30).toNanos();

  /**
   * A server need not announce a change, so a local one is asked before each call. Beyond this much
   * time spent on that, it may take only a twentieth of the time that passes.
   */
  private static final long BURST = Duration.ofMillis(500).toNanos();

  private static final int SHARE = 20;

  private record Listing(
      List<JsonNode> raw, JsonNode greeting, Map<String, JsonNode> tools, Set<String> withheld) {}

  private record Scanned(JsonNode definition, String rules, ObjectNode cleaned) {}

  private final String key;
  private final ServerClient client;
  private final Predicate<String> covers;
  private final ToolPins pins;
  private final ContentCleaner cleaner;
  private final Map<String, Scanned> scanned = new ConcurrentHashMap<>();
  private @Nullable Listing latest;
  private long listedAt = System.nanoTime();
  private long listedChanges;
  private long credit = BURST;

  /** The tools that it covers are pinned under the key. */
  public ToolCatalog(
      String key,
      ServerClient client,
      Predicate<String> covers,
      ToolPins pins,
      ContentCleaner cleaner) {
    this.key = key;
    this.client = client;
    this.covers = covers;
    this.pins = pins;
    this.cleaner = cleaner;
  }

  public ServerClient client() {
    return client;
  }

  public Optional<ObjectNode> find(String tool) {
    return offered(current(tool).orElseGet(this::list), tool);
  }

  /** The definition that {@link #find} last gave. */
  Optional<ObjectNode> lastFound(String tool) {
    return Optional.ofNullable(scanned.get(tool)).map(Scanned::cleaned);
  }

  /** Asks the server, and returns the tools that are offered. */
  public List<ObjectNode> all() {
    Listing listing = list();
    return listing.tools().keySet().stream()
        .filter(tool -> !tool.equals(INSTRUCTIONS))
        .flatMap(tool -> offered(listing, tool).stream())
        .toList();
  }

  /** Asks the server, and compares its tools with the pins. */
  void refresh() {
    list();
  }

  /** Whether the last listing had this tool in a form that has not been accepted. */
  public synchronized boolean hasChanged(String tool) {
    return latest != null && latest.withheld().contains(tool);
  }

  /** A withheld tool is always looked up again, since an operator may just have accepted it. */
  private synchronized Optional<Listing> current(String tool) {
    long now = System.nanoTime();
    boolean due =
        now - listedAt > OLDEST
            || listedChanges != client.changes()
            || (client.isLocal() && creditAt(now) > 0);
    return due || hasChanged(tool) ? Optional.empty() : Optional.ofNullable(latest);
  }

  private long creditAt(long now) {
    return Math.min(BURST, credit + (now - listedAt) / SHARE);
  }

  private Listing list() {
    JsonNode greeting = client.greeting();
    long changes = client.changes();
    long started = System.nanoTime();
    List<JsonNode> raw = client.listTools();
    synchronized (this) {
      long now = System.nanoTime();
      // One slow listing, as after a start, must not use up the credit.
      credit = creditAt(now) - Math.min(BURST / 10, now - started);
      listedAt = now;
      listedChanges = changes;
      Listing before = latest;
      if (before != null
          && before.withheld().isEmpty()
          && before.raw().equals(raw)
          && before.greeting().equals(greeting)) {
        return before;
      }
      // Nothing is offered from the old listing if the comparison fails.
      latest = null;
      Map<String, JsonNode> tools = definitions(raw, greeting.path("instructions"));
      latest = new Listing(raw, greeting, tools, pins.compare(key, tools));
      return latest;
    }
  }

  /** Keeps the keys that an agent is shown. A tool without a usable name does not exist. */
  private Map<String, JsonNode> definitions(List<JsonNode> raw, JsonNode instructions) {
    Map<String, JsonNode> tools = new LinkedHashMap<>();
    for (JsonNode tool : raw) {
      String name = tool.path("name").asText();
      if (NAME.matcher(name).matches() && covers.test(name)) {
        ObjectNode shown =
            JsonRpc.only(
                tool, "name", "title", "description", "inputSchema", "outputSchema", "annotations");
        if (!shown.path("inputSchema").isObject()) {
          shown.putObject("inputSchema").put("type", "object");
        }
        tools.putIfAbsent(name, cleaner.mask().apply(shown));
      }
    }
    if (instructions.isTextual() && covers.test(INSTRUCTIONS)) {
      tools.put(INSTRUCTIONS, cleaner.mask().apply(JsonRpc.object().<JsonNode>set("description", instructions)));
    }
    return tools;
  }

  private Optional<ObjectNode> offered(Listing listing, String tool) {
    JsonNode definition = listing.tools().get(tool);
    if (definition == null || listing.withheld().contains(tool)) {
      return Optional.empty();
    }
    String rules = cleaner.handling().get().rules().digest();
    Scanned known = scanned.get(tool);
    if (known != null && known.definition().equals(definition) && known.rules().equals(rules)) {
      return Optional.of(known.cleaned());
    }
    Document document = cleaner.examine(GATEWAY, definition);
    Optional<ObjectNode> cleaned =
        cleaner
            .parsed(document, definition)
            .filter(after -> after.path("name").equals(definition.path("name")) && sameKeys(after, definition))
            .map(ObjectNode.class::cast);
    cleaned.ifPresent(after -> scanned.put(tool, new Scanned(definition, rules, after)));
    if (cleaned.isEmpty() || document.verdict() == Verdict.FLAGGED) {
      LoggerFactory.getLogger(ToolCatalog.class)
          .warn(
              "The definition of {} of the server {} {}: {}",
              tool,
              client.name(),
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
