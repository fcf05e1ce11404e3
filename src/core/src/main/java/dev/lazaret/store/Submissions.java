package dev.lazaret.store;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Sql;
import dev.lazaret.store.sql.Where;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Arrivals that were accepted and not yet read, with their bytes. Recording an arrival removes its
 * submission in the same transaction, so a crash loses none and repeats none.
 */
public final class Submissions {
  /** A submission to work on; {@code attempts} includes the present one. */
  public record Claim(StoredArrival stored, int attempts) {}

  /** A submission that has no document yet. */
  public record Waiting(String id, String sha256) {}

  /** Several nodes compete for the oldest submission, so each tries this many. */
  private static final int CANDIDATES = 16;

  private final Database database;
  private final AuditLog audit;
  private final Chunks chunks;

  Submissions(Database database, AuditLog audit, Chunks chunks) {
    this.database = database;
    this.audit = audit;
    this.chunks = chunks;
  }

  /** Accepts an arrival, and returns its document's id: the earlier one, if its key was used. */
  public String add(Arrival arrival, IngestOptions options) {
    Context context = arrival.context();
    return database.write(
        sql -> {
          Optional<String> recorded = Documents.idByKey(sql, context, arrival.key());
          if (recorded.isPresent()) {
            return recorded.get();
          }
          String id =
              sql.list(
                      "INSERT INTO submissions (id, task, once, attempts, due_at)"
                          + " VALUES (?, ?, ?, 0, ?) ON CONFLICT (task, once)"
                          + " DO UPDATE SET task = excluded.task RETURNING id",
                      row -> row.text("id"),
                      arrival.id(),
                      context.task(),
                      Documents.once(arrival.key()),
                      database.now())
                  .get(0);
          if (id.equals(arrival.id())) {
            ArrivalMetadata.put(sql, chunks, owner(id), arrival, options);
            audit.append(
                sql,
                AuditEvent.of("document.accepted", context, "pending")
                    .source(arrival.channel().code())
                    .about(id, arrival.content().sha256()));
          }
          return id;
        });
  }

  /** The submission that waits under an arrival's key, if there is one. */
  public Optional<Waiting> under(Arrival arrival) {
    if (arrival.key() == null) {
      return Optional.empty();
    }
    return database
        .first(
            "SELECT id FROM submissions WHERE task = ? AND once = ?",
            row -> row.text("id"),
            arrival.context().task(),
            Documents.once(arrival.key()))
        .flatMap(id -> ArrivalMetadata.withoutBytes(chunks, owner(id)))
        .map(metadata -> new Waiting(metadata.id(), metadata.sha256()));
  }

  /**
   * Takes the oldest due submission that does not belong to one of the given tasks. It comes due
   * again after the lease unless it is recorded.
   */
  public Optional<Claim> claim(Duration lease, Set<String> passedOver) {
    Instant now = database.now();
    Where where = new Where().and("due_at <= ?", now);
    passedOver.forEach(task -> where.and("task <> ?", task));
    List<String> due =
        database.list(
            "SELECT id FROM submissions WHERE "
                + where.text()
                + " ORDER BY due_at LIMIT "
                + CANDIDATES,
            row -> row.text("id"),
            where.values());
    for (String id : due) {
      Optional<Claim> claim =
          database
              .write(
                  sql ->
                      sql.first(
                          "UPDATE submissions SET attempts = attempts + 1, due_at = ?"
                              + " WHERE id = ? AND due_at <= ? RETURNING attempts",
                          row -> row.integer("attempts"),
                          now.plus(lease),
                          id,
                          now))
              .flatMap(
                  attempts ->
                      ArrivalMetadata.get(chunks, owner(id))
                          .map(stored -> new Claim(stored, attempts)));
      if (claim.isPresent()) {
        return claim;
      }
    }
    return Optional.empty();
  }

  /** Makes a claimed submission due after a delay: to try again, or to extend the lease. */
  public void postpone(String id, Duration delay) {
    Instant due = database.now().plus(delay);
    database.update("UPDATE submissions SET due_at = ? WHERE id = ?", due, id);
  }

  /**
   * Says whether a submission still waits. Ask this before reading the document, or both may be
   * missed.
   */
  public boolean pending(Context submitter, String id) {
    return database.exists(
        "SELECT 1 FROM submissions WHERE id = ? AND task = ?", id, submitter.task());
  }

  public long waiting() {
    return database.number("SELECT count(*) AS n FROM submissions");
  }

  public long waiting(String task) {
    return database.number("SELECT count(*) AS n FROM submissions WHERE task = ?", task);
  }

  static void remove(Sql sql, Chunks chunks, String id) {
    if (sql.update("DELETE FROM submissions WHERE id = ?", id) > 0) {
      chunks.delete(sql, owner(id));
    }
  }

  private static String owner(String id) {
    return "submission/" + id;
  }
}
