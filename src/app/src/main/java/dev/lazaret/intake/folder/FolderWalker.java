package dev.lazaret.intake.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.lazaret.store.keys.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The files under a watched folder. No symbolic link below its root is followed, even one that is
 * put in place of a file or folder between listing and opening.
 *
 * @param skipped folders that hold results
 */
record FolderWalker(Path root, Set<Path> skipped) {
  /**
   * Hidden files, and the names that browsers, editors and transfer programs use while they write.
   */
  private static final Pattern UNFINISHED =
      Pattern.compile(
          "(?is)\\..*|~\\$.*|.*~|.*\\.(tmp|temp|part|partial|filepart|crdownload|download|swp)|thumbs\\.db|desktop\\.ini|lost\\+found");

  /** One state of one file. Any write, and any other file in its place, gives another stamp. */
  record Version(Path file, String stamp, boolean regular, long size, Instant modified) {}

  /**
   * Lists the files, oldest first. A subfolder that cannot be listed is reported, and the rest is
   * returned.
   */
  List<Version> list(Runnable unlisted) throws IOException {
    List<Version> found = new ArrayList<>();
    if (!Files.isDirectory(root, NOFOLLOW_LINKS)) {
      throw new NoSuchFileException(root.toString());
    }
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return skipped.contains(folder) || isUnfinished(folder)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (!isUnfinished(file)) {
              version(file).ifPresent(found::add);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException fault) {
            if (!(fault instanceof NoSuchFileException) && !isUnfinished(file)) {
              unlisted.run();
            }
            return FileVisitResult.CONTINUE;
          }
        });
    found.sort(Comparator.comparing(Version::modified).thenComparing(Version::file));
    return found;
  }

  private boolean isUnfinished(Path path) {
    return !path.equals(root) && UNFINISHED.matcher(String.valueOf(path.getFileName())).matches();
  }

  /** Reads a file's current version, or returns nothing if the file has gone. */
  static Optional<Version> version(Path file) throws IOException {
    try {
      // A writer can set the time of modification, but not the time of change.
      Map<String, Object> facts =
          new TreeMap<>(
              Files.readAttributes(
                  file, "unix:size,lastModifiedTime,ctime,isRegularFile", NOFOLLOW_LINKS));
      return Optional.of(
          new Version(
              file,
              Secrets.sha256(file.toUri() + " " + facts),
              Boolean.TRUE.equals(facts.get("isRegularFile")),
              (Long) Objects.requireNonNull(facts.get("size")),
              ((FileTime) Objects.requireNonNull(facts.get("lastModifiedTime"))).toInstant()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  InputStream open(Path file) throws IOException {
    try (DirectoryStream<Path> top = Files.newDirectoryStream(root)) {
      if (!(top instanceof SecureDirectoryStream<Path> secure)) {
        throw new IOException("This system cannot open a file without following links");
      }
      return Channels.newInputStream(open(secure, root.relativize(file)));
    }
  }

  private static SeekableByteChannel open(SecureDirectoryStream<Path> folder, Path below)
      throws IOException {
    if (below.getNameCount() == 1) {
      return folder.newByteChannel(below, Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS));
    }
    try (SecureDirectoryStream<Path> next =
        folder.newDirectoryStream(below.getName(0), NOFOLLOW_LINKS)) {
      return open(next, below.subpath(1, below.getNameCount()));
    }
  }
}
