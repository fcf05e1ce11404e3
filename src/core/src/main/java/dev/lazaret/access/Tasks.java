package dev.lazaret.access;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.error.UsageException;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.store.keys.Keys;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Row;
import dev.lazaret.store.sql.Sql;
import dev.lazaret.store.sql.Where;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tasks, their tokens and their budgets. Nothing is cached, so a revocation holds at once. */
public final class Tasks {
  /** The part of a task that is encrypted. */
  private record Terms(String purpose, Boundary boundary) {}

  private final Database database;
  private final Keys keys;
  private final AuditLog audit;
  private final TaskSettings settings;

  public Tasks(Database database, Keys keys, AuditLog audit, TaskSettings settings) {
    this.database = database;
    this.keys = keys;
    this.audit = audit;
    this.settings = settings;
  }

  /** An operator creates a task with any boundary. */
  public Issued<Task> create(TaskRequest request, Actor operator) {
    operator.require(Role.OPERATOR);
    return insert(request, null, operator);
  }

  /**
   * An issuer creates a task within a template. A refusal is logged, and is {@link
   * AccessDeniedException}.
   */
  public Issued<Task> issue(String templateName, TaskRequest request, Actor issuer) {
    try {
      issuer.require(Role.ISSUER, Role.OPERATOR);
      TaskTemplate template = settings.templates().get(templateName);
      if (template == null
          || !(issuer.has(Role.OPERATOR)
              || template.issuers().isEmpty()
              || template.issuers().contains(issuer.name()))) {
        throw new AccessDeniedException(
            "There is no template '"
                + templateName
                + "' for this account. An operator defines them under tasks.templates.");
      }
      return insert(template.fit(request, settings.ttl()), templateName, issuer);
    } catch (AccessDeniedException refusal) {
      audit.append(
          AuditEvent.of("task.refused", issuer.context(), "denied")
              .note("reason", refusal.getMessage()));
      throw refusal;
    }
  }

  private Issued<Task> insert(TaskRequest request, @Nullable String template, Actor by) {
    TimeSpan life = Objects.requireNonNullElse(request.ttl(), settings.ttl());
    if (life.duration().isZero()) {
      throw new UsageException(
          "A task with a ttl of 0 could never be used. Give a time such as 1h.");
    }
    Token token = Token.fresh(Token.TASK);
    Instant now = database.now();
    var task =
        new Task(
            token.id(),
            request.principal(),
            request.agent(),
            request.purpose(),
            request.boundary(),
            by.name(),
            now,
            now.plus(life.duration()),
            null,
            0,
            0);
    database.change(
        sql -> {
          sql.update(
              "INSERT INTO tasks (id, token_hash, principal, agent, created_by, created_at,"
                  + " expires_at, requests_spent, bytes_spent, sealed)"
                  + " VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0, ?)",
              task.id(),
              token.hash(),
              task.principal(),
              task.agent(),
              by.name(),
              now,
              task.expiresAt(),
              seal(task.id(), new Terms(task.purpose(), task.boundary())));
          audit.append(sql, created(task).with("template", template).source(by.entrance()));
        });
    return new Issued<>(task, token.reveal());
  }

  /** Says who allowed what, without the confidential terms or the query of any URL. */
  private static AuditEvent created(Task task) {
    Boundary boundary = task.boundary();
    MailScope mail = boundary.mail();
    AuditEvent event =
        AuditEvent.of("task.created", task.context(), "created")
            .with("created_by", task.createdBy())
            .with("expires_at", task.expiresAt())
            .with("hosts", boundary.hosts())
            .with("registered_urls", boundary.urls().size())
            .with("confidential_terms", boundary.confidentialTerms().size())
            .with("strict", boundary.strict())
            .with("fields_only", boundary.fieldsOnly())
            .with("profile", boundary.profile())
            .with("requests", boundary.requests())
            .with("bytes", boundary.bytes())
            .note("purpose", task.purpose())
            .note("urls", joined(boundary.urls().stream().map(AuditEvent::withoutQuery).toList()));
    return mail == null
        ? event
        : event
            .with("mailboxes", mail.mailboxes())
            .with("labels", mail.labels())
            .with("threads", mail.threads())
            .with("mail_since", mail.since())
            .with("mail_until", mail.until())
            .note("senders", joined(mail.senders()));
  }

  private static @Nullable String joined(List<String> values) {
    return values.isEmpty() ? null : String.join(" ", values);
  }

  /** The task of a token, unless it is unknown, expired or revoked. The last two are logged. */
  public Optional<Task> authenticate(String bearer) {
    Optional<Task> task = holderOf(bearer);
    if (task.isPresent() && !task.get().activeAt(database.now())) {
      String why = task.get().revokedAt() == null ? "expired" : "revoked";
      audit.append(AuditEvent.of("access.refused", task.get().context(), why));
      return Optional.empty();
    }
    return task;
  }

  /**
   * The task of a token, even if it has ended. This says whose a request was, and allows nothing.
   */
  public Optional<Task> holderOf(String bearer) {
    return Token.holder(
        database, Token.TASK, bearer, "SELECT * FROM tasks WHERE id = ?", this::task);
  }

  /** Returns the task id that is written in a token, without checking the token. */
  public static Optional<String> idIn(String bearer) {
    return Token.parse(Token.TASK, bearer).map(Token::id);
  }

  public Optional<Task> find(String id) {
    return database.read(sql -> find(sql, id));
  }

  public Optional<Task> find(Sql sql, String id) {
    return sql.first("SELECT * FROM tasks WHERE id = ?", this::task, id);
  }

  /** The newest tasks first; without {@code ended}, only those that can still be used. */
  public List<Task> list(boolean ended, int most) {
    Where where = new Where();
    if (!ended) {
      where.and("revoked_at IS NULL AND expires_at > ?", database.now());
    }
    String query =
        "SELECT * FROM tasks WHERE " + where.text() + " ORDER BY created_at DESC LIMIT " + most;
    return database.list(query, this::task, where.values());
  }

  /** Ends a task. An issuer can end only its own. Doing it again changes nothing. */
  public void revoke(String id, Actor by) {
    by.require(Role.OPERATOR, Role.ISSUER);
    database.change(
        sql -> {
          if (find(sql, id)
              .filter(task -> by.has(Role.OPERATOR) || task.createdBy().equals(by.name()))
              .isEmpty()) {
            throw unknown(id);
          }
          String revoke = "UPDATE tasks SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL";
          if (sql.update(revoke, database.now(), id) > 0) {
            audit.append(sql, AuditEvent.of("task.revoked", by.on(id), "revoked"));
          }
        });
  }

  public static UsageException unknown(String id) {
    return new UsageException(
        "There is no task '" + id + "'. 'lazaret task list --all' shows them.");
  }

  /**
   * Spends from both budgets, or from neither. A refusal is logged as {@code budget.spent}. Spend
   * the request before the work, and the bytes as soon as their number is known.
   */
  public boolean spend(Task task, long requests, long bytes) {
    return database.write(sql -> spend(sql, task, requests, bytes));
  }

  /** Gives back one request and its bytes, which were spent and got no document. */
  public void refund(Task task, long bytes) {
    database.update(
        "UPDATE tasks SET requests_spent = requests_spent - 1, bytes_spent = bytes_spent - ? WHERE id = ?",
        bytes,
        task.id());
  }

  /** Spends as a step of the caller's transaction. */
  public boolean spend(Sql sql, Task task, long requests, long bytes) {
    if (requests < 0 || bytes < 0) {
      throw new IllegalArgumentException("a negative amount would refill the budget");
    }
    long mostRequests = Objects.requireNonNullElse(task.boundary().requests(), Long.MAX_VALUE);
    long mostBytes = Objects.requireNonNullElse(task.boundary().bytes(), Long.MAX_VALUE);
    int spent =
        sql.update(
            "UPDATE tasks SET requests_spent = requests_spent + ?,"
                + " bytes_spent = bytes_spent + ?"
                + " WHERE id = ? AND requests_spent <= ? AND bytes_spent <= ?",
            requests,
            bytes,
            task.id(),
            mostRequests - requests,
            mostBytes - bytes);
    if (spent == 0) {
      long made = sql.number("SELECT requests_spent AS n FROM tasks WHERE id = ?", task.id());
      String budget = made > mostRequests - requests ? "requests" : "bytes";
      audit.append(
          sql, AuditEvent.of("budget.spent", task.context(), "refused").with("budget", budget));
    }
    return spent > 0;
  }

  /** Ends a task that is being purged, and erases its purpose and boundary. */
  public void erase(Sql sql, String id) {
    sql.update(
        "UPDATE tasks SET revoked_at = coalesce(revoked_at, ?), sealed = ? WHERE id = ?",
        database.now(),
        seal(id, new Terms("[purged]", Boundary.NARROWEST)),
        id);
  }

  private byte[] seal(String id, Terms terms) {
    return keys.sealJson("task/" + id, terms);
  }

  private Task task(Row row) throws SQLException {
    Terms terms = keys.openJson("task/" + row.text("id"), row.bytes("sealed"), Terms.class);
    return new Task(
        row.text("id"),
        row.text("principal"),
        row.text("agent"),
        terms.purpose(),
        terms.boundary(),
        row.text("created_by"),
        row.time("created_at"),
        row.time("expires_at"),
        row.optionalTime("revoked_at"),
        row.number("requests_spent"),
        row.number("bytes_spent"));
  }
}
