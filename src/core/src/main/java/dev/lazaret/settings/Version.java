package dev.lazaret.settings;

import java.util.Objects;

/** The release that this build belongs to. */
public final class Version {
  /** From the jar's manifest; classes that run outside a jar have none. */
  public static final String CURRENT =
      Objects.requireNonNullElse(
          Version.class.getPackage().getImplementationVersion(), "development");

  private Version() {}
}
