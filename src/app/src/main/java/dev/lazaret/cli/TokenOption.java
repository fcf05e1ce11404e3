package dev.lazaret.cli;

import dev.lazaret.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of the commands that work under a task's token, which is never an argument. */
final class TokenOption {
  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "Read the task's token from this file, and not from LAZARET_TOKEN.")
  private @Nullable Path file;

  boolean given() {
    return file != null;
  }

  /** The token, or nothing where there is none. */
  String read() throws IOException {
    if (file != null && !Files.isReadable(file)) {
      throw new UsageException("Cannot read " + file + ". Check --token-file.");
    }
    String token =
        file == null ? System.getenv().getOrDefault("LAZARET_TOKEN", "") : Files.readString(file);
    return token.replace("\uFEFF", "").strip();
  }
}
