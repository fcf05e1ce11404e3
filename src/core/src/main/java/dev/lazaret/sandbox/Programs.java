package dev.lazaret.sandbox;

import dev.lazaret.settings.Deadline;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds and runs the host's programs during set-up. None of them is given outside content. */
final class Programs {
  /** A program may run for this long, which is enough to fetch a package list over a slow line. */
  private static final Duration TIME = Duration.ofMinutes(10);

  /** The output holds both standard output and standard error. */
  record Result(int status, String output) {
    /** Returns the output, or throws if the program failed. */
    String checked() throws IOException {
      if (status != 0) {
        throw new IOException(output.isBlank() ? "exit status " + status : output.strip());
      }
      return output;
    }
  }

  private Programs() {}

  static Optional<Path> onPath(String name) {
    return Arrays.stream(
            Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  static Result run(List<String> command) throws IOException {
    return run(new ProcessBuilder(command), new byte[0]);
  }

  /** The input must fit a pipe. */
  static Result run(ProcessBuilder program, byte[] input) throws IOException {
    Process process = program.redirectErrorStream(true).start();
    try (var unused = Deadline.closing(() -> killTree(process), TIME)) {
      try (OutputStream out = process.getOutputStream()) {
        out.write(input);
      }
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return new Result(process.onExit().join().exitValue(), output);
    }
  }

  static void killTree(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }
}
