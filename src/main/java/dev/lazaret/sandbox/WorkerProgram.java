package dev.lazaret.sandbox;

import dev.lazaret.wire.Frame;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The Java program that runs in a sandbox.
 *
 * @param code our own jar, or folders of classes
 * @param libraries the jars that it needs
 */
record WorkerProgram(String mainClass, List<Path> code, List<Path> libraries) {
  /** By name, so that the host links to no class of the worker. */
  private static final String MAIN = "dev.lazaret.worker.main.WorkerMain";

  /** The rest of the limit is for the JVM itself, gVisor, the temporary folder and Tesseract. */
  private static final double HEAP_SHARE = 0.65;

  private static final List<String> TUNING =
      List.of(
          "-Xms32m",
          // Few workers live long enough for the optimising compiler to pay.
          "-XX:TieredStopAtLevel=1",
          // Under gVisor, each switch between threads is dear.
          "-XX:-BackgroundCompilation",
          // A restored sandbox takes one fault for each piece in which memory was committed.
          "-XX:InitialCodeCacheSize=32m",
          // Moving the class archive writes to all of it, which puts it into the checkpoint.
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:ArchiveRelocationMode=0");

  /** Our worker, with those jars of the host's class path that {@code worker-libraries} names. */
  static WorkerProgram standard() {
    List<String> wanted =
        Resources.text("worker-libraries.txt")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    List<Path> libraries =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar"))
            .map(entry -> Path.of(entry).toAbsolutePath())
            .filter(jar -> wanted.stream().anyMatch(jar.getFileName().toString()::startsWith))
            .sorted(Comparator.comparing(Path::getFileName))
            .toList();
    return new WorkerProgram(MAIN, List.of(locationOf(Frame.class)), libraries);
  }

  static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The command line, given where the JDK and the class path are as the worker sees them. */
  List<String> command(
      Path javaHome, List<Path> classPath, SandboxSettings settings, List<String> options) {
    List<String> command =
        new ArrayList<>(
            List.of(
                javaHome.resolve("bin/java").toString(),
                "-Xmx" + (int) (settings.memoryMegabytes() * HEAP_SHARE) + "m",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                // Standard output is the wire.
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Djava.awt.headless=true",
                "-Dfile.encoding=UTF-8",
                "-Duser.timezone=UTC",
                "-Duser.language=en",
                "-Duser.country=US"));
    command.addAll(TUNING);
    command.addAll(options);
    command.add("-cp");
    command.add(
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    command.add(mainClass);
    return command;
  }
}
