package dev.lazaret.gateway.ledger;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.store.Store;
import dev.lazaret.store.sql.Sql;
import java.util.Set;

/** The tools that an operator has switched off. A switch holds on every node from the next call. */
public record ToolSwitches(Store store) {
  public void set(String tool, boolean on, Actor operator) {
    operator.require(Role.OPERATOR);
    store
        .database()
        .change(
            sql -> {
              lock(sql, tool);
              sql.update(
                  "UPDATE gateway_tools SET off_since = CAST(? AS BIGINT) WHERE name = ?",
                  on ? null : store.database().now(),
                  tool);
              store
                  .audit()
                  .append(
                      sql,
                      AuditEvent.of("gateway.switched", operator.context(), on ? "on" : "off")
                          .with("tool", tool));
            });
  }

  public Set<String> off() {
    return Set.copyOf(
        store
            .database()
            .list(
                "SELECT name FROM gateway_tools WHERE off_since IS NOT NULL",
                row -> row.text("name")));
  }

  /** Makes all other transactions on this tool wait for ours, and says whether it is on. */
  static boolean lock(Sql sql, String tool) {
    return sql.list(
            "INSERT INTO gateway_tools (name) VALUES (?) ON CONFLICT (name)"
                + " DO UPDATE SET off_since = gateway_tools.off_since RETURNING off_since",
            row -> row.optionalTime("off_since") == null,
            tool)
        .get(0);
  }
}
