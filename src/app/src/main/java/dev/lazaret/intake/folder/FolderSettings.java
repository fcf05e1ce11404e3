package dev.lazaret.intake.folder;

import dev.lazaret.intake.ReadSettings;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code folders} of the settings.
 *
 * @param settle how long a file must stay unchanged to count as finished
 */
public record FolderSettings(
    TimeSpan every, TimeSpan settle, TimeSpan stalledAfter, Map<String, Watched> watch) {
  private static final FolderSettings DEFAULT =
      new FolderSettings(
          TimeSpan.parse("2s"), TimeSpan.parse("5s"), TimeSpan.parse("15m"), Map.of());

  /**
   * One folder.
   *
   * @param doneSuffix a file counts as finished only when its name with this ending exists too
   */
  public record Watched(
      String path,
      @Nullable String results,
      @Nullable String format,
      @Nullable String doneSuffix,
      @Nullable ReadSettings read) {}

  public static FolderSettings from(Settings settings) {
    return settings.section("folders", FolderSettings.class, DEFAULT);
  }
}
