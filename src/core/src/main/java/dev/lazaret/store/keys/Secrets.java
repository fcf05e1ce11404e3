package dev.lazaret.store.keys;

import dev.lazaret.error.UsageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Random values, plain digests, and the files that keep a random value. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Secrets() {}

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  public static String randomHex(int bytes) {
    return HexFormat.of().formatHex(random(bytes));
  }

  public static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The value in a file, made for its owner alone if it is missing. Racing processes agree. */
  public static String keptIn(Path file, int bytes) {
    try {
      if (!Files.exists(file)) {
        create(file, randomHex(bytes));
      }
      String value = Files.readString(file).strip();
      if (value.isEmpty()) {
        throw new UsageException(file + " is empty. Restore it from a backup.");
      }
      return value;
    } catch (IOException e) {
      throw new UsageException(
          "Cannot read or create " + file + ". Check its owner and the disk.", e);
    }
  }

  private static void create(Path file, String value) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    Path draft = Files.createTempFile(folder, ".", ".part");
    try (FileChannel entries = FileChannel.open(folder)) {
      Files.writeString(draft, value + "\n", StandardOpenOption.SYNC);
      // A link, unlike a rename, fails if another process was first.
      Files.createLink(file, draft);
      entries.force(true);
    } catch (FileAlreadyExistsException e) {
      return;
    } finally {
      Files.delete(draft);
    }
  }
}
