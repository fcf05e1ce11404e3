package dev.lazaret.sandbox;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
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
  private static final String MAIN = "dev.lazaret.worker.WorkerMain";

  /** The rest of the limit is for the JVM itself, gVisor, the temporary folder and Tesseract. */
  private static final double HEAP_SHARE = 0.65;

  static WorkerProgram standard() {
    List<Path> classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath())
            .toList();
    return new WorkerProgram(
        MAIN,
        classPath.stream().filter(Files::isDirectory).toList(),
        classPath.stream().filter(Files::isRegularFile).toList());
  }

  List<Path> classPath() {
    List<Path> all = new ArrayList<>(code);
    all.addAll(libraries);
    return all;
  }

  /** The command line, given where the JDK and the class path are as the worker sees them. */
  List<String> command(Path javaHome, List<Path> classPath, SandboxSettings settings) {
    return new ArrayList<>(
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
            "-Duser.country=US",
            "-cp",
            classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
            mainClass));
  }
}
