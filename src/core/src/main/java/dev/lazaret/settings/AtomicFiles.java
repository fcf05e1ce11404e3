package dev.lazaret.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Set;
import java.util.UUID;

/** Writes files that are there in full or not at all, whenever the machine stops. */
public final class AtomicFiles {
  private static final String DRAFTS = ".lazaret-*.tmp";

  private AtomicFiles() {}

  public static void write(Path file, String text, FileAttribute<?>... attributes)
      throws IOException {
    Path draft = file.resolveSibling(DRAFTS.replace("*", UUID.randomUUID().toString()));
    try {
      try (var out =
          FileChannel.open(
              draft, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), attributes)) {
        Channels.newOutputStream(out).write(text.getBytes(UTF_8));
        out.force(true);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      try (var folder = FileChannel.open(file.toAbsolutePath().resolveSibling(""))) {
        folder.force(true);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Deletes what a killed process had begun to write. */
  public static void discardDrafts(Path folder) throws IOException {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, DRAFTS)) {
      for (Path draft : drafts) {
        Files.deleteIfExists(draft);
      }
    }
  }
}
