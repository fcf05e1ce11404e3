package dev.lazaret.sandbox;

import dev.lazaret.error.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Chooses a runsc where the settings name none.
 *
 * @param script fetches the distribution's: see {@code sandbox/obtain-packages}
 */
record RunscChoice(Cache cache, String script, Trial trial, Consumer<String> progress) {
  /** Starts a sandbox, and throws if it does not start. */
  @FunctionalInterface
  interface Trial {
    void run(Runsc runsc) throws IOException;
  }

  /**
   * Tries an installed runsc if it is recent, then the distribution's packages from the newest on,
   * and last an old installed one.
   */
  Runsc newestThatWorks(Optional<Path> installed) throws IOException {
    Map<Path, IOException> failures = new LinkedHashMap<>();
    Runsc chosen = first(installed, failures);
    // Another runsc works, so the machine is not at fault and the next start can skip these.
    for (Path mark : failures.keySet()) {
      cache.obtain(mark, Files::createFile);
    }
    return chosen;
  }

  private Runsc first(Optional<Path> installed, Map<Path, IOException> failures)
      throws IOException {
    Optional<Runsc> own =
        installed.isPresent() ? tried(installed.get(), failures) : Optional.empty();
    if (own.filter(Runsc::isRecent).isPresent()) {
      return own.get();
    }
    String before = "";
    while (true) {
      Path folder;
      try {
        folder = fetch(before, own.isPresent());
      } catch (UnavailableException none) {
        if (failures.isEmpty()) {
          throw none;
        }
        throw failures.values().iterator().next();
      }
      if (!Files.exists(folder.resolve("runsc"))) {
        return own.orElseThrow();
      }
      Optional<Runsc> fetched = tried(folder.resolve("runsc"), failures);
      if (fetched.isPresent()) {
        return fetched.get();
      }
      before = Files.readString(folder.resolve("runsc.version")).strip();
    }
  }

  /** A failure counts for one day, so that a passing fault holds no version back for good. */
  private Optional<Runsc> tried(Path program, Map<Path, IOException> failures) throws IOException {
    Path failed = cache.path("runsc-failed", Cache.stamp(program), LocalDate.now(ZoneOffset.UTC));
    if (Files.exists(failed)) {
      return Optional.empty();
    }
    try {
      Runsc runsc = Runsc.at(program, cache);
      cache.obtain(
          cache.path("runsc-works", Cache.stamp(program)),
          mark -> {
            trial.run(runsc);
            Files.createFile(mark);
          });
      return Optional.of(runsc);
    } catch (IOException e) {
      failures.put(failed, e);
      return Optional.empty();
    }
  }

  /** An optional fetch that fails leaves an empty folder, so that no later start waits for it. */
  private Path fetch(String before, boolean optional) throws IOException {
    return cache.obtain(
        cache.path("runsc", script, Cache.stamp(Path.of("/etc/os-release")), before, optional),
        folder -> {
          progress.accept("Fetching gVisor's runsc from the distribution's mirror (once)");
          String target = Files.createDirectory(folder).resolve("runsc").toString();
          var result =
              Programs.run(
                  List.of("bash", "-c", script, "obtain-packages", "runsc", target, before));
          if (result.status() != 0 && !optional) {
            throw new UnavailableException("runsc is not on the PATH. " + result.output().strip());
          }
        });
  }
}
