package dev.lazaret.api;

import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code service} of the settings.
 *
 * @param behindProxy the operator's statement that a proxy in front ends TLS
 * @param publicUrl where people reach the service, for links in webhooks
 * @param queue how many documents may be in work or wait for a sandbox
 * @param backlog how many asynchronous submissions may wait
 * @param taskRate requests a minute, as are the other rates
 */
public record ServiceSettings(
    String bind,
    int port,
    @Nullable Tls tls,
    boolean behindProxy,
    @Nullable String publicUrl,
    int queue,
    int backlog,
    int taskRate,
    int hostRate,
    int overallRate) {

  /** The paths of PEM files. */
  public record Tls(String certificate, String key) {}

  /** The address for links, without a final slash. Listening on every interface gives none. */
  public @Nullable String linkBase(HostPort listen) {
    if (publicUrl != null) {
      return publicUrl.replaceFirst("/$", "");
    }
    return listen.port() == 0 || listen.host().matches("[0.:\\[\\]]+")
        ? null
        : (tls == null ? "http://" : "https://") + listen;
  }

  public static ServiceSettings from(Settings settings) {
    return settings.section(
        "service",
        ServiceSettings.class,
        new ServiceSettings("127.0.0.1", 8080, null, false, null, 64, 10_000, 1_200, 300, 12_000));
  }
}
