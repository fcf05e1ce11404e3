package dev.lazaret.injection;

import dev.lazaret.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The {@code injection} section of the settings.
 *
 * @param quarantineAbove the risk above which a document is withheld; none by default
 */
public record InjectionSettings(@Nullable Double quarantineAbove) {
  public static final InjectionSettings DEFAULT = new InjectionSettings(null);

  public static InjectionSettings from(Settings settings) {
    return settings.section("injection", InjectionSettings.class, DEFAULT);
  }
}
