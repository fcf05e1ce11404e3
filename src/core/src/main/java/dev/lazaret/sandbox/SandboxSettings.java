package dev.lazaret.sandbox;

import dev.lazaret.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sandbox} section of the settings.
 *
 * @param workers documents that are read at once
 * @param spares fresh sandboxes that a service keeps waiting
 * @param memoryMegabytes what one sandbox may hold
 * @param replyMegabytes what the replies for one arrival may take of the host's heap
 * @param runsc a runsc to use in place of the one that would be found
 * @param browser a headless shell to use in place of the one that would be found, or "none"
 * @param restore false to boot every sandbox
 * @param cgroups false to use the watchdog even where cgroups are writable
 */
public record SandboxSettings(
    int workers,
    int spares,
    int memoryMegabytes,
    int replyMegabytes,
    @Nullable String runsc,
    @Nullable String browser,
    boolean restore,
    boolean cgroups) {

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Replies of 400 MB hold the 250 MB of plain text that an archive may unpack to. */
  static final SandboxSettings DEFAULT =
      new SandboxSettings(CORES, Math.min(2 * CORES, 16), 2048, 400, null, null, true, true);

  public static SandboxSettings from(Settings settings) {
    return settings.section("sandbox", SandboxSettings.class, DEFAULT);
  }

  long memoryBytes() {
    return (long) memoryMegabytes << 20;
  }
}
