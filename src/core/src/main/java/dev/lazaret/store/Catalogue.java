package dev.lazaret.store;

import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.access.Tasks;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.document.Context;
import dev.lazaret.document.Verdict;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Row;
import dev.lazaret.store.sql.Sql;
import dev.lazaret.store.sql.Where;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists and counts of documents, for agents and for people. */
public final class Catalogue {
  /**
   * What an agent looks for among the documents that it can read.
   *
   * @param mailOnly only the mail of configured mailboxes
   * @param sender an address, or {@code @domain}
   */
  public record TaskFilter(
      boolean mailOnly,
      @Nullable String sender,
      @Nullable String thread,
      @Nullable Instant since,
      @Nullable Instant until) {
    public static final TaskFilter ALL = new TaskFilter(false, null, null, null, null);
  }

  /** A document in a reviewer's list. Its {@code source} is as the sender wrote it. */
  public record Listed(
      Summary summary,
      @Nullable String parent,
      String task,
      String source,
      List<String> rules,
      boolean blocked) {}

  /** The documents with one verdict in the period that begins at {@code start}. */
  public record Bar(Instant start, Verdict verdict, long documents) {}

  /** A rule or a source, with its number of documents. */
  public record Count(String name, long documents) {}

  private static final String SELECT = "SELECT r.* FROM documents r";

  private final Database database;
  private final AuditLog audit;
  private final Tasks tasks;
  private final BlockList blocks;
  private final Cursors cursors;
  private final TaskReads reads;

  Catalogue(
      Database database,
      AuditLog audit,
      Tasks tasks,
      BlockList blocks,
      Cursors cursors,
      TaskReads reads) {
    this.database = database;
    this.audit = audit;
    this.tasks = tasks;
    this.blocks = blocks;
    this.cursors = cursors;
    this.reads = reads;
  }

  /** What a task can read, without attachments. The listing is logged. */
  public Page<Summary> forTask(
      Context reader, TaskFilter filter, @Nullable String cursor, int most) {
    Page<Summary> page =
        database.read(
            sql -> {
              ReadScope scope = ReadScope.of(sql, tasks, reader);
              Where where =
                  new Where()
                      .and(filter.mailOnly() ? "r.mailbox IS NOT NULL" : "1 = 1")
                      .and("r.parent IS NULL")
                      .and(scope.all())
                      .ifGiven("r.thread = ?", filter.thread())
                      .ifGiven("r.dated >= ?", filter.since())
                      .ifGiven("r.dated < ?", filter.until());
              if (filter.sender() != null) {
                where.and(ReadScope.sentBy(filter.sender()));
              }
              boolean mayBeBlocked = blocks.anyInForce(sql);
              boolean mayBeConfirmed = Decisions.anyConfirmed(sql);
              return cursors
                  .page(sql, SELECT, where, CatalogueRow::from, cursor, most)
                  .map(
                      entry ->
                          mayBeConfirmed
                                  && !entry.verdict().withheld()
                                  && Decisions.quarantines(sql, entry.id())
                              ? Summary.of(entry, Verdict.QUARANTINED, false)
                              : forAgent(
                                  scope,
                                  entry,
                                  mayBeBlocked && blocks.withdrawing(sql, entry).isPresent()));
            });
    database.change(
        sql -> {
          if (!page.items().isEmpty()) {
            reads.addListing(sql, reader);
          }
          audit.append(
              sql,
              AuditEvent.of("documents.listed", reader, "allowed")
                  .with("documents", page.items().stream().map(Summary::id).toList()));
        });
    return page;
  }

  private static Summary forAgent(ReadScope scope, CatalogueRow entry, boolean blocked) {
    return blocked
        ? Summary.of(entry, Verdict.REJECTED, false)
        : Summary.of(entry, entry.verdict(), !scope.forbidsTextOf(entry));
  }

  /** Every task's documents. */
  public Page<Listed> search(DocumentFilter filter, @Nullable String cursor, int most, Actor by) {
    by.require(Role.REVIEWER, Role.OPERATOR);
    return database.read(
        sql ->
            cursors
                .page(sql, SELECT, filter.where(), CatalogueRow::from, cursor, most)
                .map(entry -> listed(sql, entry)));
  }

  private Listed listed(Sql sql, CatalogueRow entry) {
    return new Listed(
        Summary.of(entry, entry.verdict(), true),
        entry.parent(),
        entry.task(),
        entry.source(),
        sql.list(
            "SELECT rule FROM findings WHERE document = ? ORDER BY rule",
            row -> row.text("rule"),
            entry.n()),
        blocks.withdrawing(sql, entry).isPresent());
  }

  public long count(DocumentFilter filter) {
    return select(
            "SELECT count(*) AS n FROM documents r", filter.where(), "", row -> row.number("n"))
        .get(0);
  }

  /** Verdicts over time, oldest first. Periods without documents are left out. */
  public List<Bar> verdicts(DocumentFilter filter, Duration period) {
    long millis = Math.max(1, period.toMillis());
    return select(
        "SELECT r.received_at / " + millis + " AS slot, r.verdict, count(*) AS n FROM documents r",
        filter.where(),
        "GROUP BY 1, 2 ORDER BY 1, 2",
        row ->
            new Bar(
                Instant.ofEpochMilli(row.number("slot") * millis),
                row.coded("verdict", Verdict.class),
                row.number("n")));
  }

  /** The rules that fired in the most documents. */
  public List<Count> noisiestRules(DocumentFilter filter, int most) {
    return top("g.rule", " JOIN findings g ON g.document = r.n", filter.where(), most);
  }

  /** The hosts and senders with the most flagged and quarantined documents. */
  public List<Count> worstSources(DocumentFilter filter, int most) {
    List<Verdict> bad = List.of(Verdict.FLAGGED, Verdict.QUARANTINED);
    return top("r.source", "", filter.where().amongAny("r.verdict", bad), most);
  }

  /** Every task that got a document with these bytes, also where it was purged since. */
  public List<FirstRead> readersOf(String sha256) {
    return database.read(sql -> FirstRead.among(sql, new Where().and("sha256 = ?", sha256)));
  }

  private List<Count> top(String column, String join, Where where, int most) {
    return select(
        "SELECT " + column + " AS label, count(*) AS n FROM documents r" + join,
        where,
        "GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT " + most,
        row -> new Count(row.text("label"), row.number("n")));
  }

  private <T> List<T> select(String start, Where where, String end, Row.Reader<T> reader) {
    return database.list(start + " WHERE " + where.text() + " " + end, reader, where.values());
  }
}
