package dev.lazaret.audit;

import dev.lazaret.audit.SignedHeads.Statement;
import dev.lazaret.document.Context;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.json.Json;
import dev.lazaret.store.sql.Database;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Remembers that the log was found broken, for every node and across restarts. */
public final class Breaks {
  /**
   * What the last check found.
   *
   * @param contradicted later checks use these heads too, so deleting their file mends nothing
   */
  public record Break(Instant foundAt, List<String> faults, List<Statement> contradicted) {}

  private static final Logger LOG = LoggerFactory.getLogger(Breaks.class);
  private static final Context CHECK = AuditEvent.byStore(Context.LOCAL_TASK);

  private final Database database;
  private final AuditLog audit;

  Breaks(Database database, AuditLog audit) {
    this.database = database;
    this.audit = audit;
  }

  Optional<Break> current() {
    return database.first(
        "SELECT * FROM audit_break",
        row ->
            new Break(
                row.time("found_at"),
                List.of(Json.read(row.text("faults"), String[].class)),
                List.of(Json.read(row.text("heads"), Statement[].class))));
  }

  /** A log too damaged to take the event must still be reported, so this does not fail. */
  void record(List<String> faults, List<Statement> contradicted) {
    LOG.error("The audit log is broken: {}", Json.write(faults.get(0)));
    try {
      database.change(
          sql -> {
            String found = Json.write(faults);
            String heads = Json.write(contradicted);
            String add = "INSERT INTO audit_break VALUES (1, ?, ?, ?) ON CONFLICT DO NOTHING";
            if (sql.update(add, database.now(), found, heads) == 0) {
              sql.update("UPDATE audit_break SET faults = ?, heads = ?", found, heads);
            } else {
              audit.append(
                  sql,
                  AuditEvent.of("audit.broken", CHECK, "broken")
                      .with("faults", faults.size())
                      .note("first", faults.get(0)));
            }
          });
    } catch (UnavailableException failure) {
      LOG.error("The break could not be recorded. {}", failure.getMessage());
    }
  }

  void repaired() {
    end(AuditEvent.of("audit.repaired", CHECK, "intact"));
  }

  void accepted(String reason, Context by) {
    end(AuditEvent.of("audit.break-accepted", by, "accepted").note("reason", reason));
  }

  private void end(AuditEvent event) {
    database.change(
        sql -> {
          if (sql.update("DELETE FROM audit_break") > 0) {
            audit.append(sql, event);
          }
        });
  }
}
