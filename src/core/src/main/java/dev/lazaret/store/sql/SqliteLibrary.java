package dev.lazaret.store.sql;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Keeps SQLite's native library in the cache. Left alone, the driver starts other programs to learn
 * the platform and unpacks a new temporary copy at every start, which a kill leaves behind.
 */
final class SqliteLibrary {
  private static final String PATH_PROPERTY = "org.sqlite.lib.path";

  private SqliteLibrary() {}

  static synchronized void useCopyIn(Path cache) {
    if (System.getProperty(PATH_PROPERTY) != null) {
      return;
    }
    Path folder =
        cache.resolve(
            "sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.arch"));
    Path library = folder.resolve(LibraryLoaderUtil.getNativeLibName());
    if (Files.exists(library) || unpack(folder, library)) {
      System.setProperty(PATH_PROPERTY, folder.toString());
    }
  }

  /** Without a cache that can be written, the driver's own way still works. */
  private static boolean unpack(Path folder, Path library) {
    String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library.getFileName();
    try (InputStream packed = SQLiteJDBCLoader.class.getResourceAsStream(resource)) {
      if (packed == null) {
        return false;
      }
      Path draft = Files.createTempFile(Files.createDirectories(folder), "library", ".part");
      Files.write(draft, packed.readAllBytes(), StandardOpenOption.SYNC);
      Files.move(draft, library, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
