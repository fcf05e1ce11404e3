package dev.lazaret.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Debian's PostgreSQL on a loopback port. It refuses to run as root, so root runs it as nobody. */
public final class TestPostgres implements AutoCloseable {
  private static final String USER = "lazaret";
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static TestPostgres shared;

  private final Path folder;
  private final int port = Daemon.freePort();
  private final AtomicInteger schemas = new AtomicInteger();
  private final String options;

  /** Each option is a server setting, such as {@code fsync=off}. */
  public TestPostgres(String... settings) {
    try {
      // A test's own temporary folder is closed to the server's user.
      folder = Files.createTempDirectory("lazaret-postgres-");
      if (ROOT) {
        Files.setOwner(
            folder,
            folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    options =
        Stream.concat(
                Stream.of("port=" + port, "listen_addresses=127.0.0.1", "unix_socket_directories="),
                Stream.of(settings))
            .map(setting -> "-c " + setting)
            .collect(Collectors.joining(" "));
    run(
        "initdb",
        "--username",
        USER,
        "--auth",
        "trust",
        "--encoding",
        "UTF8",
        "--no-locale",
        "--no-sync");
    start();
  }

  /** One server for all the tests of this JVM. */
  public static synchronized TestPostgres shared() {
    if (shared == null) {
      shared = new TestPostgres("fsync=off");
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  /** The JDBC URL of a new, empty schema, which costs a fraction of a new database. */
  public String newSchema() {
    String name = "test" + schemas.incrementAndGet();
    execute(url(), "CREATE SCHEMA " + name);
    return url() + "&currentSchema=" + name;
  }

  /** Runs a statement behind Lazaret's back, on either kind of database. */
  public static void execute(String url, String sql) {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=" + USER;
  }

  /** The processor time of the server's living processes. */
  public Duration cpu() throws IOException {
    long pid = Long.parseLong(Files.readAllLines(folder.resolve("data/postmaster.pid")).get(0));
    return ProcessHandle.of(pid)
        .orElseThrow()
        .descendants()
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** Starts it again after {@link #crash}. */
  public void start() {
    run(
        "pg_ctl",
        "start",
        "--wait",
        "--log",
        folder.resolve("log").toString(),
        "--options",
        options);
  }

  /** Stops it without a checkpoint or a word to its clients. */
  public void crash() {
    run("pg_ctl", "stop", "--wait", "--mode", "immediate");
  }

  private void run(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    command.addAll(List.of(find(program), "--pgdata", folder.resolve("data").toString()));
    command.addAll(List.of(arguments));
    try {
      Process process =
          new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(program + " failed:\n" + output);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String find(String program) {
    return Stream.ofNullable(Path.of("/usr/lib/postgresql").toFile().listFiles())
        .flatMap(Stream::of)
        .map(version -> version.toPath().resolve("bin").resolve(program))
        .filter(Files::isExecutable)
        .max(Comparator.naturalOrder())
        .orElseThrow(
            () -> new IllegalStateException("PostgreSQL is missing. scripts/test installs it."))
        .toString();
  }

  @Override
  public void close() {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      crash();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
