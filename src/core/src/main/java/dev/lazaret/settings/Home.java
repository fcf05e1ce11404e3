package dev.lazaret.settings;

import dev.lazaret.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Where Lazaret keeps things.
 *
 * @param folder settings and stored data
 * @param cache what can be rebuilt, shared by every home of the user
 */
public record Home(Path folder, Path cache) {
  public static Home fromEnvironment() {
    Path user = variable("HOME", Path.of(System.getProperty("user.home")));
    Path data = variable("XDG_DATA_HOME", user.resolve(".local/share")).resolve("lazaret");
    Path cache = variable("XDG_CACHE_HOME", user.resolve(".cache")).resolve("lazaret");
    return new Home(variable("LAZARET_HOME", data), cache);
  }

  /** A home in the given folder, with the user's cache. */
  public static Home at(Path folder) {
    return new Home(folder.toAbsolutePath(), fromEnvironment().cache());
  }

  /** Returns the folder, after creating it for its owner alone if it is missing. */
  public Path created() {
    try {
      return Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new UsageException(
          "Cannot create " + folder + ". Set LAZARET_HOME to a folder you can write.", e);
    }
  }

  private static Path variable(String name, Path fallback) {
    String value = System.getenv(name);
    return value == null || value.isBlank() ? fallback : Path.of(value).toAbsolutePath();
  }
}
