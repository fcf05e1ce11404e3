package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.access.Actor;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Context;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.json.Json;
import dev.lazaret.store.Store;
import dev.lazaret.store.keys.Secrets;
import dev.lazaret.store.sql.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The definitions that were accepted for each server's tools, on all nodes. They are raw, and for
 * operators only. A tool with credentials of its own is pinned as the server {@code SERVER.TOOL}.
 */
public record ToolPins(Store store) {
  /** The tool's name in the row that says that a server has been seen. */
  private static final String SEEN = "";

  private static final Context GATEWAY = new Context("lazaret", "gateway", "none");

  /**
   * A tool's row.
   *
   * @param pinned absent for a tool that came after the first sight
   * @param seen what the server says instead, while that differs
   */
  public record Pin(String server, String tool, @Nullable String pinned, @Nullable String seen) {}

  /** Pins a server at first sight. Later it notes the tools that differ, and returns them. */
  Set<String> compare(String server, Map<String, JsonNode> tools) {
    return store.database().write(sql -> compare(sql, server, tools));
  }

  private Set<String> compare(Sql sql, String server, Map<String, JsonNode> tools) {
    String insert = "INSERT INTO tool_pins (server, tool, pinned) VALUES (?, ?, ?)";
    if (sql.update(insert + " ON CONFLICT DO NOTHING", server, SEEN, "") > 0) {
      tools.forEach((tool, now) -> sql.update(insert, server, tool, Json.write(now)));
      store
          .audit()
          .append(
              sql,
              AuditEvent.of("server.pinned", GATEWAY, "ok")
                  .with("server", server)
                  .with("tools", tools.size()));
      return Set.of();
    }
    Map<String, Pin> pins =
        rows(sql, "server = ?", server).stream().collect(Collectors.toMap(Pin::tool, pin -> pin));
    Set<String> changed = new HashSet<>();
    tools.forEach(
        (tool, now) -> {
          Pin pin = pins.getOrDefault(tool, new Pin(server, tool, null, null));
          if (!same(pin.pinned(), now)) {
            changed.add(tool);
            if (!same(pin.seen(), now)) {
              note(sql, new Pin(server, tool, pin.pinned(), Json.write(now)));
            }
          }
        });
    for (Pin pin : pins.values()) {
      if (pin.seen() != null && !changed.contains(pin.tool())) {
        sql.update(
            "UPDATE tool_pins SET seen = NULL WHERE server = ? AND tool = ?", server, pin.tool());
      }
    }
    return changed;
  }

  private static boolean same(@Nullable String stored, JsonNode now) {
    return stored != null && JsonRpc.parse(stored).equals(now);
  }

  private void note(Sql sql, Pin change) {
    sql.update(
        "INSERT INTO tool_pins (server, tool, seen) VALUES (?, ?, ?)"
            + " ON CONFLICT (server, tool) DO UPDATE SET seen = excluded.seen",
        change.server(),
        change.tool(),
        change.seen());
    store.audit().append(sql, event("tool.changed", GATEWAY, "withheld", change));
    LoggerFactory.getLogger(ToolPins.class)
        .warn(
            "A tool of the server {} is new or has changed, and is withheld. See 'lazaret gateway accept {} --dry-run'.",
            change.server(),
            serverOf(change.server()));
  }

  public boolean knows(String server) {
    return store.database().exists("SELECT 1 FROM tool_pins WHERE server = ?", server);
  }

  /** What was last seen of a server and has not been accepted. */
  public List<Pin> changes(String server) {
    return store.database().read(sql -> rows(sql, "seen IS NOT NULL")).stream()
        .filter(pin -> serverOf(pin.server()).equals(server))
        .toList();
  }

  /** Accepts exactly these definitions, and not one that has replaced them meanwhile. */
  public void accept(List<Pin> changes, Actor operator) {
    store
        .database()
        .change(
            sql -> {
              for (Pin change : changes) {
                sql.update(
                    "UPDATE tool_pins SET pinned = ?, seen = NULLIF(seen, ?) WHERE server = ? AND tool = ?",
                    change.seen(),
                    change.seen(),
                    change.server(),
                    change.tool());
                store.audit().append(sql, event("tool.accepted", operator.context(), "ok", change));
              }
            });
  }

  private static AuditEvent event(String type, Context by, String result, Pin change) {
    return AuditEvent.of(type, by, result)
        .with("server", serverOf(change.server()))
        .with("definition", Secrets.sha256(String.valueOf(change.seen())))
        .note("tool", change.tool());
  }

  private static String serverOf(String key) {
    return key.split("\\.", 2)[0];
  }

  private static List<Pin> rows(Sql sql, String condition, Object... values) {
    return sql.list(
        "SELECT server, tool, pinned, seen FROM tool_pins WHERE " + condition + " ORDER BY tool",
        row ->
            new Pin(
                row.text("server"),
                row.text("tool"),
                row.optionalText("pinned"),
                row.optionalText("seen")),
        values);
  }
}
