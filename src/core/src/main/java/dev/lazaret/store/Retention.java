package dev.lazaret.store;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deletes results once they are older than {@code store.keep_documents}. A hold keeps them. */
record Retention(Database database, AuditLog audit, @Nullable TimeSpan keep) {
  void deleteAll() {
    int deleted;
    do {
      deleted = deleteSome();
    } while (deleted > 0);
  }

  /** The evidence never outlasts the results, so only arrivals that have lost it are taken. */
  int deleteSome() {
    if (keep == null) {
      return 0;
    }
    List<String> overdue =
        database.list(
            "SELECT id FROM arrivals WHERE evidence = 'gone' AND received_at <= ? LIMIT ?",
            row -> row.text("id"),
            database.now().minus(keep.duration()),
            EvidenceStore.BATCH);
    return overdue.isEmpty() ? 0 : database.write(sql -> delete(sql, overdue));
  }

  private int delete(Sql sql, List<String> arrivals) {
    List<AuditEvent> events = new ArrayList<>();
    // Nodes that lock rows in one order cannot deadlock.
    for (String id : arrivals.stream().sorted().toList()) {
      sql.first("DELETE FROM arrivals WHERE id = ? RETURNING task", row -> row.text("task"), id)
          .map(task -> AuditEvent.of("document.expired", AuditEvent.byStore(task), "deleted"))
          .ifPresent(event -> events.add(event.about(id, null)));
    }
    audit.append(sql, events);
    return events.size();
  }
}
