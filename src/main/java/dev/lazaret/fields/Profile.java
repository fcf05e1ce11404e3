package dev.lazaret.fields;

import dev.lazaret.settings.Settings;

/** The fields to extract. */
public final class Profile {
  /** A built-in profile, one in the home's profiles folder, or a file. */
  public static Profile load(String nameOrFile, Settings settings) {
    return new Profile();
  }

  /** A built-in profile or one in the home's profiles folder; never a path. */
  public static Profile named(String name, Settings settings) {
    return new Profile();
  }
}
