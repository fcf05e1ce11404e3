package dev.lazaret.store;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.access.Tasks;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Sql;
import java.util.List;

/**
 * What purging a task did.
 *
 * @param documents the arrivals that were deleted, with all their results and evidence
 * @param held the arrivals that a hold kept
 * @param events the audit events that lost their source and notes
 */
public record Purge(String task, int documents, int held, int events) {
  /** A purge that is interrupted can be run again. */
  static Purge run(
      Database database, Chunks chunks, Tasks tasks, AuditLog audit, String task, Actor operator) {
    operator.require(Role.OPERATOR);
    if (!database.exists("SELECT 1 FROM audit_events WHERE task = ?", task)) {
      throw Tasks.unknown(task);
    }
    database.change(
        sql -> {
          tasks.erase(sql, task);
          sql.list("SELECT id FROM submissions WHERE task = ?", row -> row.text("id"), task)
              .forEach(id -> Submissions.remove(sql, chunks, id));
        });
    int deleted = 0;
    int batch;
    do {
      batch = database.write(sql -> deleteSome(sql, chunks, task));
      deleted += batch;
    } while (batch > 0);
    int documents = deleted;
    Purge purge =
        database.write(
            sql -> {
              sql.update("DELETE FROM grants WHERE task = ?", task);
              int held =
                  (int) sql.number("SELECT count(*) AS n FROM arrivals WHERE task = ?", task);
              return new Purge(
                  task, documents, held, audit.purge(sql, operator.on(task), documents, held));
            });
    database.scrub();
    return purge;
  }

  private static int deleteSome(Sql sql, Chunks chunks, String task) {
    List<String> ids =
        sql.list(
            "DELETE FROM arrivals WHERE evidence <> 'held' AND id IN (SELECT id FROM arrivals"
                + " WHERE task = ? AND evidence <> 'held' LIMIT ?) RETURNING id",
            row -> row.text("id"),
            task,
            EvidenceStore.BATCH);
    ids.forEach(id -> chunks.delete(sql, id));
    return ids.size();
  }
}
