package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.gateway.client.ClientContext;
import dev.lazaret.gateway.client.ClientFeatures;
import dev.lazaret.gateway.client.CredentialMask;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.gateway.client.ServerAccess;
import dev.lazaret.gateway.client.ServerClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The raw definitions of one server's tools, as far as they equal the pinned ones. */
public final class PinnedTools {
  /** A server's instructions are pinned under this name, which no tool can have. */
  public static final String INSTRUCTIONS = "(instructions)";

  private static final Pattern NAME = Pattern.compile("[\\w./:-]{1,128}");
  private static final long OLDEST = Duration.ofSeconds(30).toNanos();

  /**
   * A server need not announce a change, so a local one is asked before each call. Beyond this much
   * time spent on that, it may take only a twentieth of the time that passes.
   */
  private static final long BURST = Duration.ofMillis(500).toNanos();

  private static final int SHARE = 20;

  private record Listing(
      List<JsonNode> raw, JsonNode greeting, Map<String, JsonNode> tools, Set<String> withheld) {}

  private final String key;
  private final ServerClient client;
  private final Predicate<String> covers;
  private final ToolPins pins;
  private final CredentialMask mask;
  private @Nullable Listing latest;
  private long listedAt = System.nanoTime();
  private long listedChanges;
  private long credit = BURST;

  /** The tools that it covers are pinned under the key. */
  public PinnedTools(
      String key,
      ServerClient client,
      Predicate<String> covers,
      ToolPins pins,
      CredentialMask mask) {
    this.key = key;
    this.client = client;
    this.covers = covers;
    this.pins = pins;
    this.mask = mask;
  }

  /** One for the tools that share the server's credentials, and one for each that has its own. */
  public static List<PinnedTools> of(
      String server, ServerAccess access, ClientContext context, ToolPins pins) {
    List<PinnedTools> all = new ArrayList<>();
    for (String tool : access.tools().keySet()) {
      access
          .forTool(tool)
          .map(own -> new ServerClient(server, own, context, ClientFeatures.NONE))
          .ifPresent(
              client ->
                  all.add(
                      new PinnedTools(
                          server + "." + tool, client, tool::equals, pins, context.mask())));
    }
    Predicate<String> shared = tool -> access.forTool(tool).isEmpty() && !tool.equals(INSTRUCTIONS);
    // The server may be unable to start without one of its tools' credentials.
    if (all.isEmpty() || all.size() < access.tools().size()) {
      var client = new ServerClient(server, access, context, ClientFeatures.NONE);
      all.add(new PinnedTools(server, client, shared, pins, context.mask()));
    }
    return all;
  }

  String key() {
    return key;
  }

  public ServerClient client() {
    return client;
  }

  Optional<JsonNode> find(String tool) {
    Listing listing = current(tool).orElseGet(this::list);
    return Optional.ofNullable(listing.tools().get(tool))
        .filter(any -> !listing.withheld().contains(tool));
  }

  /** Asks the server, compares its tools with the pins, and returns those that match. */
  public Map<String, JsonNode> refresh() {
    Listing listing = list();
    var tools = new LinkedHashMap<>(listing.tools());
    tools.keySet().removeAll(listing.withheld());
    tools.remove(INSTRUCTIONS);
    return tools;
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
        tools.putIfAbsent(name, mask.apply(shown));
      }
    }
    if (instructions.isTextual() && covers.test(INSTRUCTIONS)) {
      tools.put(
          INSTRUCTIONS, mask.apply(JsonRpc.object().<JsonNode>set("description", instructions)));
    }
    return tools;
  }
}
