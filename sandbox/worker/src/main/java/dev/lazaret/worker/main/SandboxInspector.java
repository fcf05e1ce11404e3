package dev.lazaret.worker.main;

import dev.lazaret.wire.Probe;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Looks at the sandbox from inside, for {@code lazaret doctor}. */
final class SandboxInspector {
  private static final List<String> FOLDERS = List.of("/", "/jdk", "/libraries", "/worker");

  private SandboxInspector() {}

  static Probe.Findings run(Probe probe) throws IOException {
    return new Probe.Findings(
        connects(probe.port()),
        interfaces(),
        new File(probe.file()).canRead(),
        uid(),
        FOLDERS.stream().filter(SandboxInspector::writable).toList(),
        System.getenv().keySet().stream().sorted().toList(),
        tesseractRuns());
  }

  private static boolean connects(int port) {
    try (var socket = new Socket()) {
      socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 2_000);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static List<String> interfaces() throws IOException {
    try (Stream<String> lines = Files.lines(Path.of("/proc/net/dev"))) {
      return lines
          .filter(line -> line.contains(":"))
          .map(line -> line.substring(0, line.indexOf(':')).strip())
          .filter(name -> !name.equals("lo"))
          .toList();
    }
  }

  /** Returns the worker's user id, which is read from a new file's owner. */
  private static int uid() throws IOException {
    Path file = Files.createTempFile("probe", "");
    try {
      return (Integer) Files.getAttribute(file, "unix:uid");
    } finally {
      Files.delete(file);
    }
  }

  private static boolean writable(String folder) {
    try {
      Files.delete(Files.createTempFile(Path.of(folder), "probe", ""));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean tesseractRuns() {
    try {
      Process tesseract =
          new ProcessBuilder("/usr/bin/tesseract", "--list-langs")
              .redirectErrorStream(true)
              .start();
      // The output is a heading, followed by one line for each language.
      long lines = tesseract.inputReader().lines().count();
      return tesseract.onExit().join().exitValue() == 0 && lines > 1;
    } catch (IOException e) {
      return false;
    }
  }
}
