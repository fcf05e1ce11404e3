package dev.lazaret.api;

import dev.lazaret.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code service} of the settings.
 *
 * @param behindProxy the operator's statement that a proxy in front ends TLS
 * @param queue how many documents may be in work or wait for a sandbox
 * @param backlog how many asynchronous submissions may wait
 * @param taskRate requests a minute, as are the other rates
 */
public record ServiceSettings(
    String bind,
    int port,
    @Nullable Tls tls,
    boolean behindProxy,
    int queue,
    int backlog,
    int taskRate,
    int hostRate,
    int overallRate) {

  /** The paths of PEM files. */
  public record Tls(String certificate, String key) {}

  public static ServiceSettings from(Settings settings) {
    return settings.section(
        "service",
        ServiceSettings.class,
        new ServiceSettings("127.0.0.1", 8080, null, false, 64, 10_000, 1_200, 300, 12_000));
  }
}
