package dev.lazaret.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * The worker's jars. They lie inside {@code lazaret-worker-bundle} as resources, so the host can
 * copy them into a sandbox but cannot load a parser from them.
 */
public final class WorkerJars {
  private WorkerJars() {}

  static List<URL> bundled() {
    return listedIn("/worker-jars.txt");
  }

  /** The jars of a bundle. The detector's is made as the worker's is. */
  static List<URL> listedIn(String index) {
    return Stream.of(Resources.text(index).strip().split(":"))
        .map(name -> Objects.requireNonNull(WorkerJars.class.getResource(name), name))
        .toList();
  }

  /** Whether a jar is our own code, which changes far more often than a library does. */
  static boolean isOurs(Path jar) {
    return jar.getFileName().toString().startsWith("lazaret-");
  }

  /** Copies the jars into the cache if needed, and returns their paths. */
  static List<Path> unpack(List<URL> jars, Cache cache) throws IOException {
    List<Object> versions = new ArrayList<>();
    for (URL jar : jars) {
      versions.add(nameOf(jar) + " " + checksum(jar));
    }
    Path folder =
        cache.obtain(
            cache.path("worker-jars", versions),
            partial -> {
              Files.createDirectories(partial);
              for (URL jar : jars) {
                try (InputStream in = jar.openStream()) {
                  Files.copy(in, partial.resolve(nameOf(jar)));
                }
              }
            });
    return jars.stream().map(jar -> folder.resolve(nameOf(jar))).toList();
  }

  /** Whether our own part of the worker has a class of this name. */
  public static boolean hasClass(String name) {
    String wanted = name.replace('.', '/') + ".class";
    for (URL jar : bundled().stream().filter(one -> isOurs(nameOf(one))).toList()) {
      try (var entries = new ZipInputStream(jar.openStream())) {
        for (ZipEntry entry; (entry = entries.getNextEntry()) != null; ) {
          if (entry.getName().equals(wanted)) {
            return true;
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }

  private static Path nameOf(URL jar) {
    return Path.of(jar.getPath().substring(jar.getPath().lastIndexOf('/') + 1));
  }

  /** The bundle's own index has a checksum, which saves reading every jar at each start. */
  private static long checksum(URL jar) throws IOException {
    if (jar.openConnection() instanceof JarURLConnection inBundle) {
      return inBundle.getJarEntry().getCrc();
    }
    try (InputStream in = jar.openStream()) {
      return Arrays.hashCode(in.readAllBytes());
    }
  }
}
