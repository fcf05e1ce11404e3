package dev.lazaret.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The worker's bundle with the browser added: the same spec and jars, on a larger root. */
final class BrowserBundle {
  private static final Path FOLDER = Path.of("/browser");
  private static final Path SHELL = Path.of("/bin/sh");

  /** The browser's libraries are kept apart from Java's, which may be of other versions. */
  private static final String START =
      """
      #!/bin/sh
      export LD_LIBRARY_PATH=/browser FONTCONFIG_FILE=/browser/fonts.conf HOME=/tmp
      exec /browser/chromium "$@"
      """;

  /** What the program reads from its own folder, which may also hold the full browser. */
  private static final Pattern DATA =
      Pattern.compile("headless.*\\.pak|.*\\.(bin|dat|chk)|lib(softokn|freebl).*\\.so");

  /** The browser scans every font at its start, and one Noto face for each script is enough. */
  private static final Pattern FONT =
      Pattern.compile(
          "Noto(Sans.*-Regular|SerifTibetan-Regular|ColorEmoji)\\..*|(?!Noto).*\\.(tt[fc]|otf)");

  /** The browser adds about 40 threads, and a descriptor for each piece of shared memory. */
  private static final Map<String, Integer> RLIMITS =
      Map.of("RLIMIT_NPROC", 384, "RLIMIT_NOFILE", 4096);

  private BrowserBundle() {}

  static Bundle obtain(Cache cache, Bundle plain, Browser browser) throws IOException {
    String fontSettings = Resources.text("fonts.conf");
    List<Path> inputs = new ArrayList<>(browser.fonts());
    inputs.addAll(List.of(browser.program(), SHELL, Path.of("/etc/ld.so.cache")));
    // A cache entry's time changes with each use, and its name already says what it holds.
    List<String> stamps =
        inputs.stream()
            .map(path -> cache.holds(path) ? path.toString() : Cache.stamp(path))
            .toList();
    Path root =
        cache.obtain(
            cache.path("browser-roots", plain.root(), stamps, START, DATA, FONT, fontSettings),
            partial -> {
              Path folder = Files.createDirectories(partial.resolve(FOLDER.getFileName()));
              Files.writeString(folder.resolve("fonts.conf"), fontSettings);
              Files.writeString(folder.resolve("start"), START).toFile().setExecutable(true);
              RootFileSystem.copy(files(browser), partial);
              link(plain.root(), partial);
              RootFileSystem.openToAll(partial);
            });
    Path folder =
        cache.obtain(
            cache.path("browser-bundles", plain.folder(), root, new TreeMap<>(RLIMITS)),
            partial ->
                Files.writeString(
                    Files.createDirectory(partial).resolve("config.json"), spec(plain, root)));
    return new Bundle(folder, root);
  }

  private static String spec(Bundle plain, Path root) throws IOException {
    var spec =
        (ObjectNode) new YAMLMapper().readTree(plain.folder().resolve("config.json").toFile());
    spec.withObjectProperty("root").put("path", root.toString());
    ObjectNode process = spec.withObjectProperty("process");
    process.withArrayProperty("args").insert(1, WorkerProgram.browser(FOLDER.resolve("start")));
    for (JsonNode limit : process.withArrayProperty("rlimits")) {
      Integer raised = RLIMITS.get(limit.path("type").asText());
      if (raised != null) {
        ((ObjectNode) limit).put("soft", raised).put("hard", raised);
      }
    }
    return Json.write(spec);
  }

  /** From each path in the sandbox to the host's file. */
  private static Map<Path, Path> files(Browser browser) throws IOException {
    Map<Path, Path> sources = new TreeMap<>();
    sources.put(SHELL, SHELL);
    sources.put(FOLDER.resolve("chromium"), browser.program());
    Map<Path, Path> libraries = new TreeMap<>();
    RootFileSystem.addSharedObjects(
        List.of(browser.program(), SHELL), Browser.environment(browser.program()), libraries);
    // The C library must be the one that belongs to the root's loader.
    libraries.values().stream()
        .filter(file -> !file.getFileName().toString().matches("(libc\\.|ld-).*"))
        .forEach(file -> sources.put(FOLDER.resolve(file.getFileName()), file));
    // NSS loads the modules behind Web Crypto by name, so ldd omits them.
    List<Path> modules = new ArrayList<>();
    for (Path library : libraries.values()) {
      if (library.endsWith("libnss3.so")) {
        for (Path folder : List.of(library.resolveSibling(""), library.resolveSibling("nss"))) {
          modules.addAll(matching(folder, 1, Pattern.compile("lib(softokn|freebl).*\\.so")));
        }
      }
    }
    if (!modules.isEmpty()) {
      Map<Path, Path> needed = new TreeMap<>();
      RootFileSystem.addSharedObjects(modules, Browser.environment(browser.program()), needed);
      needed.values().stream().filter(file -> !libraries.containsValue(file)).forEach(modules::add);
    }
    modules.addAll(matching(browser.program().resolveSibling(""), 1, DATA));
    modules.forEach(file -> sources.put(FOLDER.resolve(file.getFileName()), file));
    for (Path folder : browser.fonts()) {
      matching(folder, Integer.MAX_VALUE, FONT)
          .forEach(file -> sources.put(FOLDER.resolve("fonts").resolve(file.getFileName()), file));
    }
    return sources;
  }

  private static List<Path> matching(Path folder, int depth, Pattern name) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = depth == 1 ? Files.list(folder) : Files.walk(folder, depth)) {
      return files
          .filter(file -> name.matcher(file.getFileName().toString()).matches())
          .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
          .toList();
    }
  }

  /** The class archive holds only for jars that keep their times, as links do. */
  private static void link(Path from, Path to) throws IOException {
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.toList()) {
        Path target = to.resolve(from.relativize(path));
        if (Files.isDirectory(path)) {
          Files.createDirectories(target);
        } else {
          try {
            Files.createLink(target, path);
          } catch (FileSystemException noLinksHere) {
            Files.copy(path, target, StandardCopyOption.COPY_ATTRIBUTES);
          }
        }
      }
    }
  }
}
