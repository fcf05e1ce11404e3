package dev.lazaret.intake.folder;

import dev.lazaret.document.Channel;
import dev.lazaret.error.UsageException;
import dev.lazaret.intake.PollOptions;
import dev.lazaret.intake.PolledSource;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.settings.AtomicFiles;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Turns the watched folders in the settings into sources that an intake can poll. */
public final class FolderSources {
  private FolderSources() {}

  public static Map<PollOptions, PolledSource> of(
      Settings settings, Limits limits, FolderSettings folders) {

    Map<String, Path> results = new HashMap<>();
    folders
        .watch()
        .forEach(
            (name, watched) -> {
              if (watched.results() != null) {
                results.put(name, prepared(settings.path(watched.results()), name));
              }
            });
    Map<PollOptions, PolledSource> sources = new LinkedHashMap<>();
    folders
        .watch()
        .forEach(
            (name, watched) ->
                sources.put(
                    new PollOptions(
                        Channel.FOLDER,
                        name,
                        folders.every().duration(),
                        folders.stalledAfter().duration(),
                        null,
                        ReadSettings.options(watched.read())),
                    source(settings, limits, name, watched, results, folders.settle().duration())));
    return sources;
  }

  private static Path prepared(Path results, String name) {
    try {
      AtomicFiles.discardDrafts(Files.createDirectories(results));
      return results.toRealPath();
    } catch (IOException e) {
      throw new UsageException(
          "Cannot use "
              + results
              + " for results. Check folders.watch."
              + name
              + ".results, and its permissions.",
          e);
    }
  }

  private static PolledSource source(
      Settings settings,
      Limits limits,
      String name,
      FolderSettings.Watched watched,
      Map<String, Path> results,
      Duration settle) {
    String setting = "folders.watch." + name + ".path";
    Path path = settings.path(watched.path());
    try {
      Path home = settings.home().created().toRealPath();
      Path root = path.toRealPath();
      if (!Files.isDirectory(root)) {
        throw new UsageException(setting + " is a file. Name the folder that holds it.");
      }
      if (home.startsWith(root)) {
        throw new UsageException(
            setting + " holds Lazaret's home, and so its keys. Watch another folder.");
      }
      if (results.containsValue(root)) {
        throw new UsageException(
            setting
                + " is also a results folder, so results would be read again. Use two folders.");
      }
      var receipts = new ProcessedFiles(home.resolve("receipts").resolve(name));
      return new FolderSource(
          name,
          watched,
          new FolderWalker(root, Set.copyOf(results.values())),
          results.get(name),
          receipts,
          settle,
          limits);
    } catch (IOException e) {
      throw new UsageException(
          "Cannot watch " + path + ". Create it, or correct " + setting + ".", e);
    }
  }
}
