package dev.lazaret.store;

import dev.lazaret.access.TaskSettings;
import dev.lazaret.access.Tasks;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.audit.Outbox;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.keys.Keys;
import dev.lazaret.store.keys.Secrets;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Migrations;
import dev.lazaret.store.sql.Postgres;
import dev.lazaret.store.sql.Sqlite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/**
 * All that Lazaret remembers. Open one for a process and share it between threads. What a method
 * changes is on disk when it returns, together with its audit events. A database that is down is
 * {@link dev.lazaret.settings.Unavailable}; a missing role is {@link dev.lazaret.access.Denied}.
 */
public final class Store implements AutoCloseable {
  static final String KEY_FILE = "store.key";

  /** As many characters as 128 random bits take in hex. */
  private static final int MIN_SECRET = 32;

  private final Database database;
  private final AuditLog audit;
  private final Tasks tasks;
  private final Chunks chunks;
  private final Blocks blocks;
  private final EvidenceStore evidence;
  private final Provenance provenance;
  private final ReviewQueue review;
  private final Documents documents;
  private final SupplierBook suppliers;
  private final Keys keys;

  private Store(Settings settings, StoreSettings own, Database database) {
    this.database = database;
    keys = keys(settings, own, database);
    String writer =
        own.writer() != null
            ? own.writer()
            : Secrets.keptIn(settings.home().created().resolve("writer"), 8);
    audit = new AuditLog(database, writer, policy(settings));
    tasks = new Tasks(database, keys, audit, TaskSettings.from(settings));
    chunks = new Chunks(database, keys);
    blocks = new Blocks(database, audit);
    var results = new Results(keys);
    evidence =
        new EvidenceStore(database, audit, chunks, results, blocks, own.keepEvidence().duration());
    provenance = new Provenance(database, keys, audit, tasks, blocks, chunks);
    review = new ReviewQueue(database, audit, chunks, new Cursors(keys), evidence);
    documents =
        new Documents(
            database, tasks, blocks, new Recorder(chunks, results, provenance, review, audit));
    suppliers = new SupplierBook(database, keys, audit);
  }

  public static Store open(Settings settings) {
    return open(settings, Clock.systemUTC());
  }

  public static Store open(Settings settings, Clock clock) {
    StoreSettings own = StoreSettings.from(settings);
    Database database =
        own.url() == null
            ? new Sqlite(settings.home(), clock)
            : new Postgres(
                own.url(),
                own.user(),
                own.password() == null ? null : own.password().reveal(settings),
                own.connections(),
                clock);
    try {
      Migrations.CURRENT.apply(database);
      var store = new Store(settings, own, database);
      // Where no service runs, each command does a share of the expiring.
      store.evidence.expireSome();
      return store;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  /** The store's keys, checked against those that the database was first used with. */
  private static Keys keys(Settings settings, StoreSettings own, Database database) {
    Optional<String> known =
        database.read(
            sql ->
                sql.first(
                    "SELECT key_check FROM store WHERE key_check IS NOT NULL",
                    row -> row.text("key_check")));
    Path file = settings.home().created().resolve(KEY_FILE);
    if (own.key() == null && known.isPresent() && !Files.exists(file)) {
      throw wrongKey(file);
    }
    var keys = own.key() == null ? new Keys(Secrets.keptIn(file, 32)) : keys(settings, own.key());
    String check = keys.digest("check", "");
    String claim = "UPDATE store SET key_check = coalesce(key_check, ?) RETURNING key_check";
    String stored =
        known.orElseGet(
            () ->
                database.write(sql -> sql.list(claim, row -> row.text("key_check"), check).get(0)));
    if (!stored.equals(check)) {
      throw wrongKey(file);
    }
    return keys;
  }

  private static Keys keys(Settings settings, Secret secret) {
    String value = secret.reveal(settings);
    if (value.length() < MIN_SECRET) {
      throw new Misuse(
          "A key in the section 'store' is too short. Make one with 'openssl rand -hex 32'.");
    }
    return new Keys(value);
  }

  private static Misuse wrongKey(Path file) {
    return new Misuse(
        "The database was written with another key. Restore "
            + file
            + ", or set store.key to the secret that the other nodes use.");
  }

  /** The version of the operator's policy, for events that no rule set decided. */
  private static String policy(Settings settings) {
    Path file = settings.home().folder().resolve(Settings.FILE_NAME);
    try {
      return "settings:" + Secrets.sha256(Files.readString(file)).substring(0, 16);
    } catch (NoSuchFileException e) {
      return "settings:default";
    } catch (IOException e) {
      throw new Misuse("Cannot read " + file + ". Check its owner.", e);
    }
  }

  public Documents documents() {
    return documents;
  }

  public EvidenceStore evidence() {
    return evidence;
  }

  public Provenance provenance() {
    return provenance;
  }

  public ReviewQueue review() {
    return review;
  }

  public Blocks blocks() {
    return blocks;
  }

  public SupplierBook suppliers() {
    return suppliers;
  }

  public AuditLog audit() {
    return audit;
  }

  public Outbox outbox() {
    return new Outbox(database);
  }

  public Tasks tasks() {
    return tasks;
  }

  public Submissions submissions() {
    return new Submissions(database, audit, chunks);
  }

  @Override
  public void close() {
    database.close();
  }
}
