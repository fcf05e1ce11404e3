package dev.lazaret.store;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.settings.Misuse;
import dev.lazaret.store.keys.Secrets;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Row;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;

/**
 * Published rule packs. The newest version of each is in force, and a rollback is a new version.
 */
public final class RuleHistory {
  /** One text of one pack. Numbers rise across all packs. */
  public record Version(
      long number, String pack, String yaml, String author, String note, Instant createdAt) {}

  private final Database database;
  private final AuditLog audit;

  RuleHistory(Database database, AuditLog audit) {
    this.database = database;
    this.audit = audit;
  }

  /** Stores a text as it is: the caller checks first that it loads and passes its examples. */
  public Version publish(String pack, String yaml, String note, Actor operator) {
    operator.require(Role.OPERATOR);
    return database.write(
        sql -> {
          Version version =
              sql.list(
                      "INSERT INTO rule_versions (pack, yaml, author, note, created_at)"
                          + " VALUES (?, ?, ?, ?, ?) RETURNING *",
                      RuleHistory::version,
                      pack,
                      yaml,
                      operator.name(),
                      note,
                      database.now())
                  .get(0);
          audit.append(
              sql,
              AuditEvent.of("rules.published", operator.context(), "published")
                  .source(pack)
                  .with("version", version.number())
                  .with("digest", Secrets.sha256(yaml))
                  .note("note", note));
          return version;
        });
  }

  /** Publishes the text of an earlier version again. */
  public Version rollBackTo(long number, Actor operator) {
    Version earlier =
        select("WHERE n = ?", number).stream()
            .findFirst()
            .orElseThrow(() -> new Misuse("There is no rule version " + number + "."));
    return publish(earlier.pack(), earlier.yaml(), "Back to version " + number, operator);
  }

  /** The version in force of each pack. */
  public List<Version> inForce() {
    return select("WHERE n IN (SELECT max(n) FROM rule_versions GROUP BY pack) ORDER BY pack");
  }

  /** A pack's versions, newest first. */
  public List<Version> of(String pack) {
    return select("WHERE pack = ? ORDER BY n DESC", pack);
  }

  /** Changes whenever any node publishes, and is cheap to poll. */
  public long count() {
    return database.read(sql -> sql.number("SELECT count(*) AS n FROM rule_versions"));
  }

  private List<Version> select(String rest, Object... values) {
    return database.read(
        sql -> sql.list("SELECT * FROM rule_versions " + rest, RuleHistory::version, values));
  }

  private static Version version(Row row) throws SQLException {
    return new Version(
        row.number("n"),
        row.text("pack"),
        row.text("yaml"),
        row.text("author"),
        row.text("note"),
        row.time("created_at"));
  }
}
