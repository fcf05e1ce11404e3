package dev.lazaret.policy;

import dev.lazaret.error.UsageException;
import dev.lazaret.fields.FieldSettings;
import dev.lazaret.fields.Profile;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the profile of fields that a caller names. */
public final class ProfileFiles {
  private ProfileFiles() {}

  /** Loads a built-in profile, one from the home's profiles folder, or a file. */
  public static Profile load(String nameOrFile, Settings settings) {
    return isName(nameOrFile)
        ? named(nameOrFile, settings)
        : read(Path.of(nameOrFile), nameOrFile, settings);
  }

  /**
   * Loads a profile from the home's profiles folder, or else a built-in one. It accepts no path.
   */
  public static Profile named(String name, Settings settings) {
    String file = name + Profile.SUFFIX;
    return isName(name) && Files.exists(settings.path("profiles/" + file))
        ? read(settings.path("profiles/" + file), file, settings)
        : Profile.bundled(name, assumed(settings));
  }

  private static boolean isName(String text) {
    return text.matches("[A-Za-z0-9_-]{1,64}");
  }

  private static FieldSettings assumed(Settings settings) {
    return settings.section("fields", FieldSettings.class, FieldSettings.DEFAULT);
  }

  private static Profile read(Path file, String name, Settings settings) {
    try {
      return Profile.parse(Files.readAllBytes(file), name, assumed(settings));
    } catch (IOException e) {
      throw new UsageException(
          "Cannot read the profile " + name + ". Check its path and permissions.", e);
    }
  }
}
