package dev.lazaret.store;

import dev.lazaret.store.sql.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/**
 * Work that one node at a time does, such as polling a mailbox. The holder is this open store.
 * Nodes go by their own clocks, so a lease must be long against the difference between them.
 */
public final class Leases {
  private final Database database;
  private final String holder = UUID.randomUUID().toString();

  Leases(Database database) {
    this.database = database;
  }

  /** Takes a lease that is free or has lapsed, or extends our own. False if another has it. */
  public boolean take(String name, Duration length) {
    Instant now = database.now();
    return database.write(
        sql ->
            sql.update(
                    "INSERT INTO leases (name, holder, expires_at) VALUES (?, ?, ?)"
                        + " ON CONFLICT (name) DO UPDATE SET holder = excluded.holder,"
                        + " expires_at = excluded.expires_at"
                        + " WHERE leases.holder = excluded.holder OR leases.expires_at <= ?",
                    name,
                    holder,
                    now.plus(length),
                    now)
                > 0);
  }

  public void release(String name) {
    database.update("DELETE FROM leases WHERE name = ? AND holder = ?", name, holder);
  }
}
