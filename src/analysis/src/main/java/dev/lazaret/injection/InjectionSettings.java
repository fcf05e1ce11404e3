package dev.lazaret.injection;

import org.jspecify.annotations.Nullable;

/**
 * The {@code injection} section of the settings.
 *
 * @param quarantineAbove the risk above which a document is withheld; none by default
 */
public record InjectionSettings(@Nullable Double quarantineAbove) {
  public static final InjectionSettings DEFAULT = new InjectionSettings(null);
}
