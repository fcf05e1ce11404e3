package dev.lazaret.sandbox;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Keeps the files that sandboxes are made from, for all of a user's processes. An entry is named by
 * a hash of its inputs, is built by one process, and appears whole or not at all.
 */
final class Cache {
  /** Fills the file or folder at a path that does not exist yet. */
  @FunctionalInterface
  interface Builder {
    void build(Path target) throws IOException;
  }

  /** An entry that was used this recently is never deleted. Launchers renew theirs more often. */
  private static final Duration IN_USE = Duration.ofHours(3);

  /** This many entries are kept at any age, so that switching between versions rebuilds nothing. */
  private static final int KEPT = 3;

  /** A file lock excludes only other processes, so our own threads also take a monitor. */
  private static final Map<Path, Object> MONITORS = new ConcurrentHashMap<>();

  private final Path folder;

  Cache(Path userCache) {
    folder = userCache.resolve("sandbox");
  }

  Path folder() {
    return folder;
  }

  boolean holds(Path path) {
    return path.startsWith(folder);
  }

  /** Returns the path of the entry for these inputs, whether or not it exists. */
  Path path(String kind, Object... dependencies) {
    byte[] text = List.of(dependencies).toString().getBytes(StandardCharsets.UTF_8);
    return folder.resolve(kind).resolve(UUID.nameUUIDFromBytes(text).toString());
  }

  /** Returns the entry, after building it if it is missing. */
  Path obtain(Path entry, Builder builder) throws IOException {
    if (Files.exists(entry)) {
      renew(entry);
      return entry;
    }
    Path kind = entry.resolveSibling("");
    Files.createDirectories(
        kind, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Path lockFile = folder.resolve(kind.getFileName() + ".lock");
    synchronized (MONITORS.computeIfAbsent(lockFile, path -> new Object())) {
      try (var channel =
              FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          var unused = channel.lock()) {
        if (!Files.exists(entry)) {
          prune(kind);
          build(entry, builder);
        }
      }
    }
    return entry;
  }

  private static void build(Path entry, Builder builder) throws IOException {
    Path partial = entry.resolveSibling("partial");
    // A process that was killed while building may have left a partial entry.
    delete(partial);
    try {
      builder.build(partial);
      renew(partial);
      Files.move(partial, entry, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      delete(partial);
    }
  }

  /** Marks an entry as in use. A read-only cache is never pruned, and needs no mark. */
  static void renew(Path entry) {
    entry.toFile().setLastModified(System.currentTimeMillis());
  }

  private static void prune(Path kind) throws IOException {
    List<Path> newestFirst;
    try (Stream<Path> entries = Files.list(kind)) {
      newestFirst =
          entries
              .sorted(Comparator.comparingLong(entry -> -entry.toFile().lastModified()))
              .toList();
    }
    var cutOff = FileTime.from(Instant.now().minus(IN_USE));
    for (Path entry : newestFirst.stream().skip(KEPT).toList()) {
      if (Files.getLastModifiedTime(entry).compareTo(cutOff) < 0) {
        discard(entry);
      }
    }
  }

  /** Removes an entry, so that no process ever sees half of it. */
  static void discard(Path entry) throws IOException {
    Path leaving = entry.resolveSibling("discarded-" + UUID.randomUUID());
    try {
      Files.move(entry, leaving, StandardCopyOption.ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      return;
    }
    delete(leaving);
  }

  static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      try (Stream<Path> paths = Files.walk(tree)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }

  /** Returns a string that changes when the file does, without reading the file. */
  static String stamp(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return file + " " + attributes.size() + " " + attributes.lastModifiedTime().toMillis();
    } catch (IOException e) {
      return file + " missing";
    }
  }
}
