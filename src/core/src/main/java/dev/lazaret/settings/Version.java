package dev.lazaret.settings;

import java.util.Objects;

/** The release that this build belongs to. */
public final class Version {
  /** The version comes from the jar's manifest, which classes outside a jar do not have. */
  public static final String CURRENT =
      Objects.requireNonNullElse(
          Version.class.getPackage().getImplementationVersion(), "development");

  private Version() {}
}
