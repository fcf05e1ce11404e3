package dev.lazaret.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.app.Application;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import dev.lazaret.testing.Cli;
import dev.lazaret.testing.Homes;
import dev.lazaret.testing.Serve;
import dev.lazaret.testing.Site;
import dev.lazaret.testing.TestClamd;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One service, with clamd and two sites, for the tests that need no settings of their own. */
public final class Running {
  public static final Site SITE = new Site();
  public static final Site OTHER_SITE = new Site();
  public static final Path FOLDER;
  public static final Path OPEN_FOLDER;
  public static final Serve SERVICE;

  static {
    try {
      FOLDER = Files.createTempDirectory("lazaret-service");
      OPEN_FOLDER = Files.createDirectory(FOLDER.resolve("open"));
      var clamd = new TestClamd(Files.createDirectory(FOLDER.resolve("clamd")));
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(clamd)));
      Homes.with(
          FOLDER.resolve("home"),
          """
          mcp: {folders: [../open]}
          store: {sign_every: 1s}
          sandbox: {spares: 1}
          tasks:
            templates:
              quotes: {boundary: {hosts: ["*.supplier.test"], requests: 5}}
          """);
      SERVICE =
          new Serve(
              FOLDER.resolve("home"),
              "--clamd",
              clamd.address(),
              "--allow-address",
              SITE.address(),
              "--allow-address",
              OTHER_SITE.address());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Running() {}

  private static void stop(TestClamd clamd) {
    try (clamd) {
      SERVICE.stop();
    }
    org.apache.commons.io.FileUtils.deleteQuietly(FOLDER.toFile());
  }

  /** A token that may fetch from the sites. */
  public static String webToken() {
    return SERVICE.token("--allow-host", "127.0.0.1");
  }

  /** The audit events of one task. */
  public static List<JsonNode> events(JsonNode task) {
    return Cli.run(SERVICE.home, "audit", "export", "--task", task.get("task").asText())
        .jsonLines();
  }

  /** Stores mails as a mailbox's poller does, and returns their documents. */
  public static List<Document> deliver(String mailbox, byte[]... mails) {
    var options =
        new Application.Options(
            SandboxFactory.Kind.GVISOR,
            SandboxFactory.Usage.call(mails.length, false),
            null,
            List.of(),
            step -> {});
    try (var application = new Application(Settings.load(Home.at(SERVICE.home)), options)) {
      return Stream.of(mails)
          .map(
              mail ->
                  Arrival.of(
                          Channel.MAIL,
                          "mail.eml",
                          OutsideBytes.of(mail),
                          dev.lazaret.document.Context.local("mail"))
                      .mailedTo(new Arrival.Mailed(mailbox, "INBOX")))
          .map(
              arrival ->
                  application
                      .pipeline()
                      .ingest(arrival, application.pipeline().handling(IngestOptions.DEFAULT)))
          .toList();
    }
  }
}
