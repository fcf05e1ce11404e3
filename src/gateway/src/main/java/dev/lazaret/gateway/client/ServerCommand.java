package dev.lazaret.gateway.client;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Home;
import dev.lazaret.text.BundledFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Starts a server's process. Its promise: the process has its own variables and PATH and no others,
 * and sees neither the home, the cache, a file of secrets nor our process. Or it does not run.
 */
record ServerCommand(String server, ServerAccess access, ClientContext context) {
  private static final String CONFINE = BundledFiles.text(ServerCommand.class, "/sandbox/confine");

  /** Refuses a command that cannot start, with the cause. */
  void check() {
    Map<String, String> env = environment();
    Path folder = folder();
    if (!Files.isDirectory(folder)) {
      throw new UsageException(
          "The directory of the server " + server + " does not exist: " + folder);
    }
    String program = access.command().get(0);
    if ((program.contains("/") ? Stream.of("") : Stream.of(env.getOrDefault("PATH", "").split(":")))
        .map(place -> folder.resolve(place).resolve(program))
        .noneMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file))) {
      throw new UsageException(
          "Cannot find the program '%s' of the server %s. Install it, or give its full path."
              .formatted(program, server));
    }
  }

  Process start() throws IOException {
    List<String> line = new ArrayList<>();
    if (context.confined()) {
      line.addAll(List.of("/bin/sh", "-c", CONFINE, "confine"));
      Home home = context.settings().home();
      List<Path> hidden = new ArrayList<>(context.settings().secretFiles());
      hidden.addAll(List.of(home.cache(), home.created()));
      for (Path path : hidden) {
        if (Files.exists(path)) {
          line.add(path.toRealPath().toString());
        }
      }
      line.add("--");
    }
    line.addAll(access.command());
    var builder = new ProcessBuilder(line).directory(folder().toFile());
    builder.environment().clear();
    builder.environment().putAll(environment());
    return builder.start();
  }

  /** Explains a process that ended before its handshake, where we may be the cause. */
  String remedy(String errors) {
    if (!context.confined()) {
      return "";
    }
    if (errors.matches("(?s)(confine|unshare|mount|setpriv):.*")) {
      return " It could not be confined. That needs util-linux 2.36 or later, and root or user"
          + " namespaces: 'lazaret doctor' says how to allow them.";
    }
    Path home = context.settings().home().folder().toAbsolutePath().normalize();
    for (String word : access.command()) {
      for (Path file : List.of(folder().resolve(word), home.resolve(word))) {
        if (file.normalize().startsWith(home) && Files.isRegularFile(file)) {
          return " Its command names a file in Lazaret's home, which no server can read. Move the"
              + " file out, and give its full path.";
        }
      }
    }
    return "";
  }

  private Map<String, String> environment() {
    Map<String, String> env = context.revealed(access.env());
    env.putIfAbsent("PATH", Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
    return env;
  }

  private Path folder() {
    return access.directory() == null
        ? Path.of("").toAbsolutePath()
        : context.settings().path(access.directory()).normalize();
  }
}
