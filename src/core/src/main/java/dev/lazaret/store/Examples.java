package dev.lazaret.store;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.document.ObservedSource;
import dev.lazaret.error.UsageException;
import dev.lazaret.store.keys.Keys;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Row;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Passages that a rule must catch or must pass, which reviewers hand to operators. One that comes
 * from a document outlasts its evidence, and goes when the document's task is purged.
 */
public final class Examples {
  /** A passage; {@code attack} is false for a false alarm. */
  public record Example(
      long id,
      String rule,
      String text,
      ObservedSource seen,
      boolean attack,
      @Nullable String document,
      String author,
      Instant createdAt) {}

  /** A text, with what the host saw of its source. */
  public record Passage(String text, ObservedSource seen) {}

  private static final String PLACE = "example";

  private final Database database;
  private final Keys keys;
  private final AuditLog audit;

  Examples(Database database, Keys keys, AuditLog audit) {
    this.database = database;
    this.keys = keys;
    this.audit = audit;
  }

  /** Returns the example's id. A document's passage is judged once, and then keeps that id. */
  public long add(
      String rule, Passage passage, boolean attack, @Nullable String document, Actor by) {
    by.require(Role.REVIEWER, Role.OPERATOR);
    String result = attack ? "attack" : "false-alarm";
    return database.write(
        sql -> {
          CatalogueRow entry =
              document == null
                  ? null
                  : CatalogueRow.find(sql, document).orElseThrow(() -> Documents.unknown(document));
          // Two reviewers at once would each miss the other's judgement, so they queue on this row.
          sql.update(
              "UPDATE documents SET revision = revision WHERE id = ?",
              Objects.requireNonNullElse(document, ""));
          for (Example earlier :
              sql.list(
                  "SELECT * FROM examples WHERE document = ?",
                  this::example,
                  Objects.requireNonNullElse(document, ""))) {
            if (earlier.text().equals(passage.text())) {
              return agreed(earlier, attack);
            }
          }
          long id =
              sql.number(
                  "INSERT INTO examples (document, rule, attack, author, created_at, sealed)"
                      + " VALUES (?, ?, ?, ?, ?, ?) RETURNING n",
                  document,
                  rule,
                  attack,
                  by.name(),
                  database.now(),
                  keys.sealJson(PLACE, passage));
          AuditEvent event =
              entry == null
                  ? AuditEvent.of("example.added", by.context(), result)
                  : EvidenceStore.about(entry, "example.added", by, result);
          audit.append(sql, event.with("example", id).with("rule", rule));
          return id;
        });
  }

  private static long agreed(Example earlier, boolean attack) {
    if (earlier.attack() != attack) {
      throw new UsageException(
          earlier.author()
              + " has already marked this passage as "
              + (earlier.attack() ? "an attack" : "a false alarm")
              + ", and that stands. To change it, ask an operator to remove example "
              + earlier.id()
              + ".");
    }
    return earlier.id();
  }

  /** All examples, oldest first. */
  public List<Example> list(Actor by) {
    return select(by, "");
  }

  /** The examples that come from one document. */
  public List<Example> from(String document, Actor by) {
    return select(by, " WHERE document = ?", document);
  }

  private List<Example> select(Actor by, String where, Object... values) {
    by.require(Role.REVIEWER, Role.OPERATOR);
    return database.list("SELECT * FROM examples" + where + " ORDER BY n", this::example, values);
  }

  private Example example(Row row) throws SQLException {
    Passage passage = keys.openJson(PLACE, row.bytes("sealed"), Passage.class);
    return new Example(
        row.number("n"),
        row.text("rule"),
        passage.text(),
        passage.seen(),
        row.flag("attack"),
        row.optionalText("document"),
        row.text("author"),
        row.time("created_at"));
  }

  public void remove(long id, Actor operator) {
    operator.require(Role.OPERATOR);
    database.change(
        sql -> {
          if (sql.update("DELETE FROM examples WHERE n = ?", id) == 0) {
            throw new UsageException("There is no example " + id + ". The console lists them.");
          }
          audit.append(
              sql,
              AuditEvent.of("example.removed", operator.context(), "removed").with("example", id));
        });
  }
}
