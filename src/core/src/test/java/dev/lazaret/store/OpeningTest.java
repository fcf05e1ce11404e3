package dev.lazaret.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.audit.Verification;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.OnBothDatabases.Kind;
import dev.lazaret.store.keys.Secrets;
import dev.lazaret.store.sql.Database;
import dev.lazaret.store.sql.Migrations;
import dev.lazaret.store.sql.Postgres;
import dev.lazaret.store.sql.Sqlite;
import dev.lazaret.testing.Homes;
import dev.lazaret.testing.Jvm;
import dev.lazaret.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("integration")
class OpeningTest {
  private static final Context ANN = new Context("ann", "buyer", "task-a");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void severalProcessesShareANewHome(Kind kind) throws Exception {
    Path home = folder.resolve("new home?#");
    if (kind == Kind.POSTGRESQL) {
      Homes.with(home, "store: {url: '" + TestPostgres.shared().newSchema() + "'}");
    }
    List<Process> writers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      writers.add(
          Jvm.of(Writer.class, home).redirectError(ProcessBuilder.Redirect.INHERIT).start());
    }
    for (Process writer : writers) {
      assertThat(writer.inputReader().readLine()).isEqualTo("ready");
    }
    for (Process writer : writers) {
      writer.getOutputStream().close();
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }

    try (Store store = Store.open(Settings.load(Home.at(home)))) {
      assertThat(store.heads().verify())
          .extracting(Verification::intact, Verification::chains, Verification::events)
          .containsExactly(true, 1, 30L);
      assertThat(store.catalogue().forTask(ANN, Catalogue.TaskFilter.ALL, null, 100).items())
          .hasSize(15)
          .allMatch(summary -> store.documents().read(ANN, summary.id()).isPresent());
    }
  }

  /** Opens the store at the moment when its input ends, and records five documents. */
  static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) throws IOException {
      Settings settings = Settings.load(Home.at(Path.of(arguments[0])));
      System.out.println("ready");
      System.in.readAllBytes();
      try (Store store = Store.open(settings)) {
        IntStream.range(0, 5).forEach(i -> Sample.of(i + ".txt", "Text").uploadTo(store, ANN));
      }
    }
  }

  @Test
  void everyFileIsItsOwnersAlone() throws IOException {
    Path home = folder.resolve("home");
    try (Store store = Store.open(Settings.load(Home.at(home)))) {
      Sample.of("a.txt", "Text").uploadTo(store, ANN);
      store.heads().sign();

      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home)))
          .isEqualTo("rwx------");
      assertThat(home.toFile().list())
          .containsExactlyInAnyOrder(
              "lazaret.db",
              "lazaret.db-wal",
              "lazaret.db-shm",
              "store.key",
              "writer",
              "audit-heads.jsonl");
      for (String name : home.toFile().list()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve(name))))
            .as(name)
            .isEqualTo("rw-------");
      }
    }
  }

  @Test
  void aLostOrOtherKeyIsNamedAndNeverReplaced() throws IOException {
    Settings settings = Homes.with(folder, "");
    Store.open(settings).close();
    Path key = folder.resolve("store.key");
    Files.move(key, folder.resolve("moved.key"));

    assertThatThrownBy(() -> Store.open(settings))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("another key");
    assertThat(key).doesNotExist();
    Files.writeString(key, "");
    assertThatThrownBy(() -> Store.open(settings))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("is empty");
    Files.writeString(key, "f".repeat(64));
    assertThatThrownBy(() -> Store.open(settings))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("another key");
    Store.open(Homes.with(folder, "store: {key: {file: moved.key}}")).close();
  }

  @ParameterizedTest
  @EnumSource
  void anOlderSchemaIsUpgradedAndANewerOneRefused(Kind kind) {
    var later =
        new Migrations(
            Stream.concat(
                    Migrations.CURRENT.scripts().stream(),
                    Stream.of("later-migrations/V99__notes.sql"))
                .toList());
    try (Database database =
        kind == Kind.SQLITE
            ? new Sqlite(Home.at(folder), Clock.systemUTC())
            : new Postgres(TestPostgres.shared().newSchema(), null, null, 2, Clock.systemUTC())) {
      Migrations.CURRENT.apply(database);
      Leases leases = new Leases(database);
      leases.take("kept", Duration.ofHours(1));

      later.apply(database);

      assertThat(database.<Long>read(sql -> sql.number("SELECT count(*) AS n FROM notes")))
          .isZero();
      assertThat(new Leases(database).take("kept", Duration.ofHours(1))).isFalse();
      assertThatThrownBy(() -> Migrations.CURRENT.apply(database))
          .hasMessageContaining("schema version " + later.scripts().size());
    }
  }

  @Test
  void aValueThatPostgresRefusesIsNoOutage() {
    try (Store store =
        Store.open(
            Homes.with(folder, "store: {url: '" + TestPostgres.shared().newSchema() + "'}"))) {
      assertThatThrownBy(() -> store.leases().take(Secrets.randomHex(10_000), Duration.ZERO))
          .isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void aCrashOfPostgresIsAnOutageThatLosesNothing() {
    TestPostgres server = TestPostgres.shared();
    Settings settings = Homes.with(folder, "store: {url: '" + server.newSchema() + "'}");
    try (Store store = Store.open(settings)) {
      Document before = Sample.of("a.txt", "Text").uploadTo(store, ANN);
      server.crash();
      try {
        assertThatThrownBy(() -> Sample.of("b.txt", "Text").uploadTo(store, ANN))
            .isInstanceOf(UnavailableException.class);
        assertThatThrownBy(() -> Store.open(settings))
            .isInstanceOf(UnavailableException.class)
            .hasMessageContaining("store.url");
      } finally {
        server.start();
      }

      assertThat(store.documents().read(ANN, before.id())).contains(before);
      assertThat(store.heads().verify().faults()).isEmpty();
    }
  }
}
