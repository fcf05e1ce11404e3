package dev.lazaret.access;

import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.util.Map;

/**
 * The settings' section {@code tasks}.
 *
 * @param ttl how long a task lasts that names no time
 * @param session how long a sign-in to the console lasts
 * @param maxDepth how many levels of sub-tasks a task may have below it
 */
public record TaskSettings(
    TimeSpan ttl, TimeSpan session, int maxDepth, Map<String, TaskTemplate> templates) {
  private static final TaskSettings DEFAULT =
      new TaskSettings(TimeSpan.parse("1h"), TimeSpan.parse("8h"), 3, Map.of());

  public static TaskSettings from(Settings settings) {
    return settings.section("tasks", TaskSettings.class, DEFAULT);
  }
}
