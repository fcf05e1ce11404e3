package dev.lazaret.intake.folder;

import dev.lazaret.document.Channel;
import dev.lazaret.error.Misuse;
import dev.lazaret.intake.Inlet;
import dev.lazaret.intake.Intake;
import dev.lazaret.intake.Polling;
import dev.lazaret.intake.ReadSettings;
import dev.lazaret.intake.WholeFiles;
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
    Map<Polling, Inlet> inlets = new LinkedHashMap<>();
    folders
        .watch()
        .forEach(
            (name, watched) ->
                inlets.put(
                    new Polling(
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
      WholeFiles.discardDrafts(Files.createDirectories(results));
      return results.toRealPath();
    } catch (IOException e) {
      throw new Misuse(
          "Cannot use "
              + results
              + " for results. Check folders.watch."
              + name
              + ".results, and its permissions.",
          e);
    }
  }

  private static Inlet inlet(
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
        throw new Misuse(setting + " is a file. Name the folder that holds it.");
      }
      if (home.startsWith(root)) {
        throw new Misuse(setting + " holds Lazaret's home, and so its keys. Watch another folder.");
      }
      if (results.containsValue(root)) {
        throw new Misuse(
            setting
                + " is also a results folder, so results would be read again. Use two folders.");
      }
      var receipts = new Receipts(home.resolve("receipts").resolve(name));
      return new FolderInlet(
          name,
          watched,
          new Tree(root, Set.copyOf(results.values())),
          results.get(name),
          receipts,
          settle,
          station.limits());
    } catch (IOException e) {
      throw new Misuse("Cannot watch " + path + ". Create it, or correct " + setting + ".", e);
    }
  }
}
