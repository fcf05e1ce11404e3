package dev.lazaret.intake.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds writers that have stalled, among the processes that Linux lets this user look at. */
final class OpenFiles {
  private OpenFiles() {}

  /** The files under a folder that are open for writing. */
  static Set<Path> beingWritten(Path folder) {
    Set<Path> files = new HashSet<>();
    ProcessHandle.allProcesses()
        .flatMap(process -> descriptors(process.pid()).stream())
        .forEach(descriptor -> written(descriptor, folder).ifPresent(files::add));
    return files;
  }

  private static List<Path> descriptors(long pid) {
    try (Stream<Path> all = Files.list(Path.of("/proc", String.valueOf(pid), "fd"))) {
      return all.toList();
    } catch (IOException | UncheckedIOException endedOrAnotherUsers) {
      return List.of();
    }
  }

  /** The permissions of a descriptor's link say how its file was opened. */
  private static Optional<Path> written(Path descriptor, Path folder) {
    try {
      Path file = Files.readSymbolicLink(descriptor);
      return file.startsWith(folder)
              && Files.getPosixFilePermissions(descriptor, NOFOLLOW_LINKS)
                  .contains(PosixFilePermission.OWNER_WRITE)
          ? Optional.of(file)
          : Optional.empty();
    } catch (IOException closedMeanwhile) {
      return Optional.empty();
    }
  }
}
