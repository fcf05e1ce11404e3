package dev.lazaret.intake.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The stamps of the files that are done, each an empty file in the home. They spare a restart from
 * reading every file and writing every result again. Losing one repeats a result, never a record.
 */
final class ProcessedFiles {
  private final Path folder;
  private final Set<String> stamps = new HashSet<>();

  ProcessedFiles(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    try (Stream<Path> files = Files.list(folder)) {
      files.forEach(file -> stamps.add(String.valueOf(file.getFileName())));
    }
  }

  boolean has(String stamp) {
    return stamps.contains(stamp);
  }

  void add(String stamp) throws IOException {
    Files.write(folder.resolve(stamp), new byte[0]);
    stamps.add(stamp);
  }

  void keepOnly(Set<String> present) throws IOException {
    for (String stamp : stamps.stream().filter(each -> !present.contains(each)).toList()) {
      Files.deleteIfExists(folder.resolve(stamp));
      stamps.remove(stamp);
    }
  }
}
