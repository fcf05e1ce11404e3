package dev.lazaret.cli;

import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that every command with settings or stored data takes. */
public final class HomeOption {
  @Option(
      names = "--home",
      paramLabel = "FOLDER",
      description = "The folder for settings and stored data. Default: LAZARET_HOME.")
  private @Nullable Path folder;

  public Settings settings() {
    return Settings.load(folder == null ? Home.fromEnvironment() : Home.at(folder));
  }
}
