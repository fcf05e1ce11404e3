package dev.lazaret.sandbox;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The worker's share of our own code, taken from our jar or from folders of classes. */
final class WorkerJar {
  private static final List<String> PACKAGES = List.of("dev/lazaret/wire/", "dev/lazaret/worker/");

  private WorkerJar() {}

  /** Each entry's checksum. They are the same for the same worker, whatever else was rebuilt. */
  static Map<String, Long> checksums(List<Path> code) throws IOException {
    Map<String, Long> checksums = new TreeMap<>();
    for (Path source : code) {
      if (Files.isDirectory(source)) {
        fromFolder(source).forEach((name, bytes) -> checksums.put(name, checksum(bytes)));
      } else {
        try (var jar = new ZipFile(source.toFile())) {
          entries(jar).forEach(entry -> checksums.put(entry.getName(), entry.getCrc()));
        }
      }
    }
    return checksums;
  }

  static void write(List<Path> code, Path target) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (Path source : code) {
      files.putAll(Files.isDirectory(source) ? fromFolder(source) : fromJar(source));
    }
    try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
  }

  private static Map<String, byte[]> fromFolder(Path folder) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (Path start : PACKAGES.stream().map(folder::resolve).filter(Files::exists).toList()) {
      try (Stream<Path> paths = Files.walk(start)) {
        for (Path file : paths.filter(Files::isRegularFile).toList()) {
          files.put(folder.relativize(file).toString(), Files.readAllBytes(file));
        }
      }
    }
    return files;
  }

  private static Map<String, byte[]> fromJar(Path source) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (var jar = new ZipFile(source.toFile())) {
      for (ZipEntry entry : entries(jar)) {
        try (InputStream in = jar.getInputStream(entry)) {
          files.put(entry.getName(), in.readAllBytes());
        }
      }
    }
    return files;
  }

  private static List<? extends ZipEntry> entries(ZipFile jar) {
    return Collections.list(jar.entries()).stream()
        .filter(entry -> !entry.isDirectory())
        .filter(entry -> PACKAGES.stream().anyMatch(entry.getName()::startsWith))
        .toList();
  }

  private static long checksum(byte[] bytes) {
    var crc = new CRC32();
    crc.update(bytes);
    return crc.getValue();
  }
}
