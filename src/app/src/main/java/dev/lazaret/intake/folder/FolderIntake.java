package dev.lazaret.intake.folder;

import dev.lazaret.document.Channel;
import dev.lazaret.error.UsageException;
import dev.lazaret.intake.AtomicFiles;
import dev.lazaret.intake.Intake;
import dev.lazaret.intake.PollOptions;
import dev.lazaret.intake.PolledSource;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.pipeline.Station;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Reads the watched folders of the settings. */
public final class FolderIntake {
  private FolderIntake() {}

  public static Intake start(Station station) {
    return start(station, FolderSettings.from(station.settings()));
  }

  static Intake start(Station station, FolderSettings folders) {
    Settings settings = station.settings();
    Map<String, Path> results = new HashMap<>();
    folders
        .watch()
        .forEach(
            (name, watched) -> {
              if (watched.results() != null) {
                results.put(name, prepared(settings.path(watched.results()), name));
              }
            });
    Map<PollOptions, PolledSource> inlets = new LinkedHashMap<>();
    folders
        .watch()
        .forEach(
            (name, watched) ->
                inlets.put(
                    new PollOptions(
                        Channel.FOLDER,
                        name,
                        folders.every().duration(),
                        folders.stalledAfter().duration(),
                        null,
                        ReadSettings.options(watched.read())),
                    inlet(station, name, watched, results, folders.settle().duration())));
    return new Intake(station, inlets);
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

  private static PolledSource inlet(
      Station station,
      String name,
      FolderSettings.Watched watched,
      Map<String, Path> results,
      Duration settle) {
    String setting = "folders.watch." + name + ".path";
    Path path = station.settings().path(watched.path());
    try {
      Path home = station.settings().home().created().toRealPath();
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
          station.limits());
    } catch (IOException e) {
      throw new UsageException(
          "Cannot watch " + path + ". Create it, or correct " + setting + ".", e);
    }
  }
}
