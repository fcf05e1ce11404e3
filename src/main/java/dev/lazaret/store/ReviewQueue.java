package dev.lazaret.store;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.PaymentChange;
import dev.lazaret.document.Verdict;
import dev.lazaret.settings.Misuse;
import dev.lazaret.store.ReviewItem.Kind;
import dev.lazaret.store.ReviewItem.State;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Row;
import dev.lazaret.store.sql.Sql;
import dev.lazaret.store.sql.Where;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Quarantines and payment changes. For finance, the quarantines do not exist. */
public final class ReviewQueue {
  private static final String SELECT =
      "SELECT r.*, d.source FROM reviews r JOIN documents d ON d.id = r.document";

  private final Database database;
  private final AuditLog audit;
  private final Chunks chunks;
  private final Cursors cursors;
  private final EvidenceStore evidence;

  ReviewQueue(
      Database database, AuditLog audit, Chunks chunks, Cursors cursors, EvidenceStore evidence) {
    this.database = database;
    this.audit = audit;
    this.chunks = chunks;
    this.cursors = cursors;
    this.evidence = evidence;
  }

  /** Queues what a part gives rise to, unless an earlier revision did, and returns the events. */
  List<AuditEvent> add(Sql sql, Part part, Context context) {
    Document document = part.document();
    List<AuditEvent> events = new ArrayList<>();
    if (document.verdict() == Verdict.QUARANTINED) {
      String rule = document.reason() == null ? "quarantined" : document.reason().code();
      insert(sql, part, Kind.QUARANTINE, rule, 0, null)
          .ifPresent(id -> events.add(queued(part, context, Kind.QUARANTINE, rule, id)));
    }
    List<PaymentChange> changes = part.outcome().paymentChanges();
    for (int i = 0; i < changes.size(); i++) {
      PaymentChange change = changes.get(i);
      insert(sql, part, Kind.PAYMENT_CHANGE, change.rule(), i, change.supplier())
          .ifPresent(
              id -> {
                chunks.putJson(sql, part.arrival().id(), changeName(id), change);
                events.add(
                    queued(part, context, Kind.PAYMENT_CHANGE, change.rule(), id)
                        .with("supplier", change.supplier())
                        .with("verified", false));
              });
    }
    return events;
  }

  private Optional<Long> insert(
      Sql sql, Part part, Kind kind, String rule, int ordinal, @Nullable String supplier) {
    return sql.first(
        "INSERT INTO reviews (arrival, document, sha256, kind, rule, ordinal, malware, supplier,"
            + " created_at, state) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            + " ON CONFLICT DO NOTHING RETURNING n",
        row -> row.number("n"),
        part.arrival().id(),
        part.id(),
        part.outcome().original().sha256(),
        kind,
        rule,
        ordinal,
        part.document().checks().malware() == Checks.Malware.INFECTED,
        supplier,
        database.now(),
        State.OPEN);
  }

  private static AuditEvent queued(Part part, Context context, Kind kind, String rule, long id) {
    return RecordingEvents.about(part, context, "review.queued", kind.code())
        .with("item", id)
        .with("rule", rule);
  }

  private static String changeName(long id) {
    return "payment-change/" + id;
  }

  /** The items in one state and of one kind; either can be left open. */
  public Page<ReviewItem> list(
      @Nullable State state, @Nullable Kind kind, @Nullable String cursor, int most, Actor by) {
    Where where = visibleTo(by).ifGiven("r.state = ?", state).ifGiven("r.kind = ?", kind);
    return database.read(sql -> cursors.page(sql, SELECT, where, ReviewQueue::item, cursor, most));
  }

  /** The items about one document, oldest first. */
  public List<ReviewItem> about(String document, Actor by) {
    return items(visibleTo(by).and("r.arrival = d.arrival AND d.id = ?", document));
  }

  public long waiting(Actor by) {
    Where where = visibleTo(by).and("r.state = ?", State.OPEN);
    return database.read(
        sql ->
            sql.number(
                "SELECT count(*) AS n FROM reviews r WHERE " + where.text(), where.values()));
  }

  /** One item; an unknown id is a {@link Misuse}. */
  public ReviewItem get(long id, Actor by) {
    return items(visibleTo(by).and("r.n = ?", id)).stream()
        .findFirst()
        .orElseThrow(
            () -> new Misuse("There is no item " + id + ". 'lazaret review list' shows them."));
  }

  /** The new details and the words that ask for them, until they expire. The look is logged. */
  public Optional<PaymentChange> paymentChange(long id, Actor by) {
    Entry entry = evidence.look(get(id, by).document(), "payment-change.viewed", by);
    return chunks.json(entry.arrival(), changeName(id), PaymentChange.class);
  }

  /**
   * Records a decision about the content with the given digest, which is the one that the reviewer
   * saw. A decision stands, except that a false alarm can still be released, which only a reviewer
   * may do. After a release, run the arrival again and revise it with the cause {@code RELEASE}.
   */
  public ReviewItem resolve(
      long id, State decision, String sha256, @Nullable String reason, Actor by) {
    if (decision == State.RELEASED) {
      by.require(Role.REVIEWER);
    }
    ReviewItem item = get(id, by);
    Optional<Refusal> refusal = refusal(item, decision, sha256, reason);
    Entry entry = database.read(sql -> Entry.find(sql, item.document())).orElseThrow();
    if (refusal.isPresent()) {
      audit.append(
          EvidenceStore.about(entry, "review.refused", by, refusal.get().code()).with("item", id));
      throw new Misuse(refusal.get().message());
    }
    database.change(
        sql -> {
          int decided =
              sql.update(
                  "UPDATE reviews SET state = ?, decided_by = ?, decided_at = ?, reason = ?"
                      + " WHERE n = ? AND state IN (?, ?)",
                  decision,
                  by.name(),
                  database.now(),
                  reason,
                  id,
                  State.OPEN,
                  decision == State.RELEASED ? State.FALSE_ALARM : State.OPEN);
          if (decided == 0) {
            throw new Misuse(
                "Item " + id + " is already decided. 'lazaret review show " + id + "' says how.");
          }
          audit.append(
              sql,
              EvidenceStore.about(entry, "review.resolved", by, decision.code())
                  .with("item", id)
                  .with("kind", item.kind())
                  .with("rule", item.rule())
                  .note("reason", reason));
        });
    return get(id, by);
  }

  /** Whether a reviewer released these bytes from quarantine, and no scan found malware in them. */
  public boolean released(String sha256) {
    return !items(releases(sha256, Kind.QUARANTINE)).isEmpty() && !infected(sha256);
  }

  /** Whether a reviewer released the payment changes in these bytes, leaving none in doubt. */
  public boolean unmasked(String sha256) {
    Where cleared =
        releases(sha256, Kind.PAYMENT_CHANGE)
            .and(
                "NOT EXISTS (SELECT 1 FROM reviews o WHERE o.arrival = r.arrival AND o.sha256 = r.sha256"
                    + " AND o.kind = r.kind AND o.state IN (?, ?))",
                State.OPEN,
                State.CONFIRMED);
    return !items(cleared).isEmpty();
  }

  private static Where releases(String sha256, Kind kind) {
    return new Where()
        .and("r.sha256 = ? AND r.kind = ? AND r.state = ?", sha256, kind, State.RELEASED);
  }

  private record Refusal(String code, String message) {}

  private Optional<Refusal> refusal(
      ReviewItem item, State decision, String sha256, @Nullable String reason) {
    if (decision == State.OPEN) {
      return refuse("no-decision", "Choose one: confirm, false alarm or release.");
    }
    if (!item.sha256().equals(sha256)) {
      return refuse("other-digest", "The item is about other content. Look at it again.");
    }
    if (decision != State.RELEASED) {
      return Optional.empty();
    }
    if (infected(sha256)) {
      return refuse("malware", "Malware is never released. Ask the sender for a clean copy.");
    }
    if (reason == null || reason.isBlank()) {
      return refuse("no-reason", "A release needs a reason. Say why the content is safe.");
    }
    return Optional.empty();
  }

  private static Optional<Refusal> refuse(String code, String message) {
    return Optional.of(new Refusal(code, message));
  }

  private boolean infected(String sha256) {
    return database.read(
        sql -> sql.exists("SELECT 1 FROM reviews WHERE sha256 = ? AND malware = 1", sha256));
  }

  private static Where visibleTo(Actor by) {
    by.require(Role.REVIEWER, Role.FINANCE);
    return new Where().ifGiven("r.kind = ?", by.has(Role.REVIEWER) ? null : Kind.PAYMENT_CHANGE);
  }

  private List<ReviewItem> items(Where where) {
    return database.read(
        sql ->
            sql.list(
                SELECT + " WHERE " + where.text() + " ORDER BY r.n",
                ReviewQueue::item,
                where.values()));
  }

  private static ReviewItem item(Row row) throws SQLException {
    return new ReviewItem(
        row.number("n"),
        row.coded("kind", Kind.class),
        row.coded("state", State.class),
        row.text("document"),
        row.text("sha256"),
        row.text("rule"),
        row.flag("malware"),
        row.optionalText("supplier"),
        row.text("source"),
        row.time("created_at"),
        row.optionalText("decided_by"),
        row.optionalTime("decided_at"),
        row.optionalText("reason"));
  }
}
