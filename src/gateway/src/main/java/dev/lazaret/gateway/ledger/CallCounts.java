package dev.lazaret.gateway.ledger;

import dev.lazaret.gateway.policy.CallLimits;
import dev.lazaret.gateway.policy.Objection;
import dev.lazaret.store.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Counts a tool's calls against its limits. The caller holds the tool's lock. */
record CallCounts(Sql sql, CallDigests digests, Action action, Instant now) {
  private static final Duration HOUR = Duration.ofHours(1);

  List<Objection> objections() {
    CallLimits limits = action.limits();
    List<Objection> found = new ArrayList<>();
    check(found, "per-task", limits.perTask(), "for a task and its sub-tasks", this::inTree);
    check(found, "per-hour", limits.perHour(), "an hour", () -> within(HOUR));
    check(found, "per-day", limits.perDay(), "a day", () -> within(Duration.ofDays(1)));
    limits
        .perBinding()
        .forEach(
            (name, most) -> {
              String value = action.task().boundary().bindings().get(name);
              if (value == null) {
                found.add(Objection.unbound(name));
              } else {
                check(found, "per-binding", most, "for each " + name, () -> bound(name, value));
              }
            });
    return found;
  }

  /** Whether four fifths of the hourly cap are used. It says so at most once an hour. */
  boolean newlyNearHourlyCap() {
    Integer cap = action.limits().perHour();
    return cap != null
        && within(HOUR) >= cap * 4L / 5
        && sql.update(
                "UPDATE gateway_tools SET alerted_at = ? WHERE name = ?"
                    + " AND (alerted_at IS NULL OR alerted_at <= ?)",
                now,
                action.tool(),
                now.minus(HOUR))
            > 0;
  }

  private void check(
      List<Objection> found, String rule, @Nullable Integer most, String per, LongSupplier count) {
    if (most != null && count.getAsLong() >= most) {
      String message =
          "The limit of %s %s %s is reached.".formatted(most, most == 1 ? "call" : "calls", per);
      found.add(new Objection(action.limits().otherwise(), "limit." + rule, message, List.of()));
    }
  }

  private long inTree() {
    return sql.number(
        "SELECT count(*) AS n FROM gateway_calls WHERE root = ? AND tool = ?",
        action.task().root(),
        action.tool());
  }

  private long within(Duration window) {
    return sql.number(
        "SELECT count(*) AS n FROM gateway_calls WHERE tool = ? AND started_at > ?",
        action.tool(),
        now.minus(window));
  }

  private long bound(String name, String value) {
    return sql.number(
        "SELECT count(*) AS n FROM gateway_call_bindings WHERE digest = ?",
        digests.ofBinding(action.tool(), name, value));
  }
}
