package dev.lazaret.access;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.document.Context;
import dev.lazaret.error.UsageException;
import dev.lazaret.json.Json;
import dev.lazaret.store.keys.Keys;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Accounts, their tokens and their console sessions. A revocation ends all three at once. */
public final class Accounts {
  /**
   * A sign-in to the console. Its token goes in the cookie.
   *
   * @param csrf goes in each form; test what comes back with {@link #confirms}
   */
  public record Session(String id, Account account, Instant expiresAt, String csrf) {
    public boolean confirms(String formValue) {
      return Token.same(csrf, formValue);
    }

    @Override
    public String toString() {
      return "session " + id + " of " + account.name();
    }
  }

  private static final String CONSOLE = "console";

  private final Database database;
  private final Keys keys;
  private final AuditLog audit;
  private final Duration sessionLife;

  public Accounts(Database database, Keys keys, AuditLog audit, TaskSettings settings) {
    this.database = database;
    this.keys = keys;
    this.audit = audit;
    sessionLife = settings.session().duration();
  }

  public Issued<Account> add(String written, Set<Role> roles, Actor operator) {
    operator.require(Role.OPERATOR);
    String name = nameOf(CanonicalNames.required("account's name", written, 200));
    if (roles.isEmpty()) {
      throw new UsageException("An account needs a role: issuer, operator, reviewer or finance.");
    }
    Token token = Token.fresh(Token.ACCOUNT);
    var account = new Account(token.id(), name, EnumSet.copyOf(roles), database.now(), null);
    database.change(
        sql -> {
          int added =
              sql.update(
                  "INSERT INTO accounts (id, name, roles, token_hash, created_at)"
                      + " VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                  account.id(),
                  name,
                  Json.write(account.roles()),
                  token.hash(),
                  account.createdAt());
          if (added == 0) {
            throw new UsageException(
                "The account '"
                    + name
                    + "' exists. For a new token or other roles, revoke it first.");
          }
          audit.append(
              sql,
              AuditEvent.of("account.added", operator.context(), "added")
                  .with("account", name)
                  .with("roles", account.roles()));
        });
    return new Issued<>(account, token.reveal());
  }

  public void revoke(String written, Actor operator) {
    operator.require(Role.OPERATOR);
    String name = nameOf(written);
    database.change(
        sql -> {
          String revoke =
              "UPDATE accounts SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL";
          if (sql.update(revoke, database.now(), name) == 0) {
            throw new UsageException(
                "There is no account '" + name + "'. 'lazaret account list' shows them.");
          }
          audit.append(
              sql,
              AuditEvent.of("account.revoked", operator.context(), "revoked")
                  .with("account", name));
        });
  }

  public List<Account> list(boolean revokedToo) {
    String condition = revokedToo ? "" : " WHERE revoked_at IS NULL";
    return database.list(
        "SELECT * FROM accounts" + condition + " ORDER BY name, created_at", Accounts::account);
  }

  /** The account of a token, unless it is unknown or revoked. The latter is logged. */
  public Optional<Account> authenticate(String bearer) {
    Optional<Account> account =
        Token.holder(
            database,
            Token.ACCOUNT,
            bearer,
            "SELECT * FROM accounts WHERE id = ?",
            Accounts::account);
    if (account.isPresent() && account.get().revokedAt() != null) {
      audit.append(AuditEvent.of("access.refused", account.get().at("api").context(), "revoked"));
      return Optional.empty();
    }
    return account;
  }

  /** Starts a session for an account's name and token. Success and failure are both logged. */
  public Optional<Issued<Session>> signIn(String name, String accountToken) {
    Optional<Account> found =
        authenticate(accountToken).filter(account -> account.name().equals(nameOf(name)));
    if (found.isEmpty()) {
      // What was typed is not logged: people paste tokens into the wrong field.
      audit.append(
          AuditEvent.of(
              "session.refused", new Context("unknown", CONSOLE, Context.LOCAL_TASK), "denied"));
      return Optional.empty();
    }
    Token token = Token.fresh(Token.SESSION);
    Session session = session(token.id(), found.get(), database.now().plus(sessionLife));
    database.change(
        sql -> {
          sql.update("DELETE FROM sessions WHERE expires_at <= ?", database.now());
          sql.update(
              "INSERT INTO sessions (id, account, token_hash, expires_at) VALUES (?, ?, ?, ?)",
              session.id(),
              session.account().id(),
              token.hash(),
              session.expiresAt());
          audit.append(sql, event("session.started", session));
        });
    return Optional.of(new Issued<>(session, token.reveal()));
  }

  /** The session of a cookie, while it lasts. */
  public Optional<Session> session(String cookie) {
    return Token.holder(
            database,
            Token.SESSION,
            cookie,
            "SELECT s.id AS session, s.token_hash, s.expires_at, a.id, a.name, a.roles,"
                + " a.created_at, a.revoked_at FROM sessions s JOIN accounts a ON a.id = s.account"
                + " WHERE s.id = ? AND a.revoked_at IS NULL",
            row -> session(row.text("session"), account(row), row.time("expires_at")))
        .filter(session -> database.now().isBefore(session.expiresAt()));
  }

  public void signOut(Session session) {
    database.change(
        sql -> {
          sql.update("DELETE FROM sessions WHERE id = ?", session.id());
          audit.append(sql, event("session.ended", session));
        });
  }

  private Session session(String id, Account account, Instant expiresAt) {
    return new Session(id, account, expiresAt, keys.digest("csrf", id));
  }

  private static AuditEvent event(String type, Session session) {
    return AuditEvent.of(type, session.account().at(CONSOLE).context(), "allowed")
        .with("session", session.id());
  }

  private static String nameOf(String written) {
    return written.strip().toLowerCase(Locale.ROOT);
  }

  private static Account account(Row row) throws SQLException {
    return new Account(
        row.text("id"),
        row.text("name"),
        EnumSet.copyOf(List.of(Json.read(row.text("roles"), Role[].class))),
        row.time("created_at"),
        row.optionalTime("revoked_at"));
  }
}
