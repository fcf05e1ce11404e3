package dev.lazaret.webhook;

import dev.lazaret.document.Channel;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.TimeSpan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The section {@code webhooks} of the settings.
 *
 * @param retryAfter the shortest wait before another try
 */
public record WebhookSettings(
    TimeSpan every,
    TimeSpan timeout,
    TimeSpan retryAfter,
    TimeSpan giveUpAfter,
    Map<String, Endpoint> endpoints) {
  private static final WebhookSettings DEFAULT =
      new WebhookSettings(
          TimeSpan.parse("1s"),
          TimeSpan.parse("15s"),
          TimeSpan.parse("5s"),
          TimeSpan.parse("3d"),
          Map.of());

  /**
   * One receiver.
   *
   * @param secretUrl in place of {@code url}, where the address is itself a credential
   * @param channels whose results it gets
   */
  public record Endpoint(
      @Nullable String url,
      @Nullable Secret secretUrl,
      List<String> send,
      @Nullable List<String> channels,
      @Nullable Secret signingKey,
      @Nullable Secret authorization,
      @Nullable String trust) {
    Set<Topic> topics() {
      return Stream.of(Topic.values())
          .filter(
              topic -> send.contains(topic.code()) || (topic.isAlert() && send.contains("alerts")))
          .collect(Collectors.toSet());
    }

    /**
     * A task's own submissions are private to it, so they are sent only if the operator names their
     * channel.
     */
    List<String> channelsOrDefault() {
      return channels == null ? List.of(Channel.MAIL.code(), Channel.FOLDER.code()) : channels;
    }
  }

  public static WebhookSettings from(Settings settings) {
    return settings.section("webhooks", WebhookSettings.class, DEFAULT);
  }
}
