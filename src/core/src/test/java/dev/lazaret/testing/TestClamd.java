package dev.lazaret.testing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;

/** A real clamd that knows one harmless signature of our own. */
public final class TestClamd implements AutoCloseable {
  public static final String MARKER = "LAZARET-HARMLESS-TEST-MARKER-7f3a";
  public static final String SIGNATURE = "Lazaret.Test.Marker.UNOFFICIAL";

  private final Path folder;
  private final int port = Daemon.freePort();
  private Daemon daemon;

  public TestClamd(Path folder, String... moreSettings) throws IOException {
    this.folder = folder;
    configure(
        Stream.concat(Stream.of("AlertExceedsMax yes"), Stream.of(moreSettings))
            .toArray(String[]::new));
    start();
  }

  /** Writes our signature, and a list with one domain that clamd guards against phishing. */
  public static Path signatures(Path folder) throws IOException {
    Path signatures = Files.createDirectories(folder.resolve("signatures"));
    Files.writeString(signatures.resolve("test.pdb"), "H:bank.example.com\n");
    String hex = HexFormat.of().formatHex(MARKER.getBytes(StandardCharsets.US_ASCII));
    Files.writeString(signatures.resolve("test.ndb"), "Lazaret.Test.Marker:0:*:" + hex + "\n");
    return signatures;
  }

  /** Comes back on the same addresses, with only these settings. */
  public void restartWith(String... settings) throws IOException {
    close();
    configure(settings);
    start();
  }

  private void configure(String... settings) throws IOException {
    Files.writeString(
        folder.resolve("clamd.conf"),
        """
        Foreground yes
        DatabaseDirectory %s
        TemporaryDirectory %s
        LocalSocket %s
        TCPAddr 127.0.0.1
        TCPSocket %d
        %s
        """
            .formatted(signatures(folder), folder, socket(), port, String.join("\n", settings)));
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  public String socket() {
    return folder.resolve("clamd.sock").toString();
  }

  /** Starts it again after {@link #close}, on the same addresses. */
  public void start() {
    daemon =
        new Daemon(
            port,
            folder.resolve("clamd.log"),
            "clamd",
            "--config-file",
            folder.resolve("clamd.conf").toString());
  }

  @Override
  public void close() {
    daemon.close();
  }
}
