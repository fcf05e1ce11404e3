package dev.lazaret.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The OCI bundle of clamd's sandbox: the worker's spec, with clamd in place of the JVM. */
final class ClamdBundle {
  /** The path of clamd's socket, relative to the bundle's folder. */
  static final String SOCKET = "run/clamd";

  /** Debian installs clamd here, which is not on an ordinary user's PATH. */
  private static final Path INSTALLED = Path.of("/usr/sbin/clamd");

  /** From version 1.5, ClamAV checks its signature files against these. */
  private static final Path CERTIFICATES = Path.of("/etc/clamav/certs");

  private static final String PATHS =
      """
      Foreground yes
      DatabaseDirectory /signatures
      TemporaryDirectory /tmp
      LocalSocket /run/clamd
      LocalSocketMode 666
      """;

  private ClamdBundle() {}

  /** Returns a root file system that holds only clamd, its settings and its libraries. */
  static Path root(Cache cache, String configuration) throws IOException {
    Path program =
        Programs.onPath("clamd")
            .or(() -> Optional.of(INSTALLED).filter(Files::isExecutable))
            .orElseThrow(
                () ->
                    new UnavailableException(
                        "clamd is not installed. Install the packages clamav-daemon and clamav-freshclam."));
    Map<Path, Path> sources = files(program);
    List<String> stamps = sources.values().stream().map(Cache::stamp).toList();
    return cache.obtain(
        cache.path("clamd-roots", stamps, PATHS, configuration),
        root -> {
          Files.createDirectories(root.resolve("signatures"));
          Files.createDirectories(root.resolve("run"));
          Files.writeString(root.resolve("clamd.conf"), PATHS + configuration);
          RootFileSystem.copy(sources, root);
        });
  }

  private static Map<Path, Path> files(Path program) throws IOException {
    Map<Path, Path> sources = new TreeMap<>(Map.of(Path.of("/clamd"), program));
    RootFileSystem.addSharedObjects(List.of(program), sources);
    // clamd loads its RAR reader and the C library's character sets by name, so ldd omits them.
    for (Map.Entry<Path, Path> library : new ArrayList<>(sources.entrySet())) {
      String name = library.getKey().getFileName().toString();
      Path folder = library.getValue().toRealPath().resolveSibling("");
      if (name.startsWith("libc.")) {
        RootFileSystem.addTree(folder.resolve("gconv"), folder.resolve("gconv"), sources);
      } else if (name.startsWith("libclamav.")) {
        try (DirectoryStream<Path> rar = Files.newDirectoryStream(folder, "libclamunrar*.so*")) {
          rar.forEach(
              file -> sources.put(library.getKey().resolveSibling(file.getFileName()), file));
        }
      }
    }
    RootFileSystem.addTree(CERTIFICATES, CERTIFICATES, sources);
    return sources;
  }

  static void write(Path folder, Path root, Path signatures, Runsc runsc) throws IOException {
    Path run = Files.createDirectory(folder.resolve("run"));
    Files.setPosixFilePermissions(run, PosixFilePermissions.fromString("rwxrwxrwx"));
    ObjectNode spec = Bundle.spec(root, List.of("/clamd", "--config-file=/clamd.conf"));
    if (!runsc.root()) {
      // Its socket needs an owner on the host, and a user namespace maps this id alone, to our own
      // user. It has no capabilities either way.
      spec.withObjectProperty("process").putObject("user").put("uid", 0).put("gid", 0);
    }

    // clamd unpacks whole archives in /tmp. The sandbox's memory limit bounds that.
    for (JsonNode mount : spec.path("mounts")) {
      if (mount.path("destination").asText().equals("/tmp")) {
        ArrayNode options = ((ObjectNode) mount).putArray("options");
        List.of("nosuid", "nodev", "noexec", "mode=1777").forEach(options::add);
      }
    }
    Bundle.bind(spec, signatures, "/signatures", "ro", "noexec");
    Bundle.bind(spec, run, "/run", "rw", "noexec");
    Files.writeString(folder.resolve("config.json"), Json.write(spec));
  }
}
