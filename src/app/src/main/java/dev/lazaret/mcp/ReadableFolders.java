package dev.lazaret.mcp;

import dev.lazaret.error.UsageException;
import dev.lazaret.http.Problem;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folders that the operator opened to {@code read_file}. */
public record ReadableFolders(List<Path> roots) {
  /** The section {@code mcp} of the settings. */
  record Section(List<String> folders) {}

  public static ReadableFolders of(Settings settings, List<Path> more) {
    Stream<Path> named =
        settings.section("mcp", Section.class, new Section(List.of())).folders().stream()
            .map(settings::path);
    return new ReadableFolders(
        Stream.concat(named, more.stream()).map(ReadableFolders::root).toList());
  }

  private static Path root(Path folder) {
    return real(folder)
        .filter(Files::isDirectory)
        .orElseThrow(
            () ->
                new UsageException(
                    folder + " is not a folder. Correct --allow-folder or mcp.folders."));
  }

  /** Links are resolved first, and a file outside answers as a missing one does. */
  Path resolve(String path) {
    if (roots.isEmpty()) {
      throw new Problem(
          403,
          "no-folders",
          "No folder is open to read_file. The operator names one with --allow-folder or mcp.folders.");
    }
    return roots.stream()
        .filter(root -> path.indexOf('\0') < 0)
        .flatMap(root -> real(root.resolve(path)).stream())
        .filter(
            file ->
                roots.stream().anyMatch(file::startsWith)
                    && Files.isRegularFile(file)
                    && Files.isReadable(file))
        .findFirst()
        .orElseThrow(
            () ->
                new Problem(
                    404,
                    "not-found",
                    "There is no readable file at that path under the open folders. Give its path from one of them."));
  }

  private static Optional<Path> real(Path path) {
    try {
      return Optional.of(path.toRealPath());
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
