package dev.lazaret.kafka;

import dev.lazaret.error.UsageException;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Secret;
import dev.lazaret.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings' section {@code kafka}.
 *
 * @param consumers messages that a node works on at once; absent for its number of sandboxes
 * @param bodies the folder that senders and nodes share for large files
 * @param inlineResults whether a result holds its document, where that fits
 * @param allowPlaintext the operator's statement that the network to the brokers is private
 * @param properties more of Kafka's own client properties
 */
public record KafkaSettings(
    List<HostPort> brokers,
    String topic,
    String resultsTopic,
    String deadLetterTopic,
    String group,
    @Nullable Integer consumers,
    @Nullable String bodies,
    boolean inlineResults,
    boolean allowPlaintext,
    @Nullable Tls tls,
    @Nullable Sasl sasl,
    Map<String, String> properties,
    Map<String, Secret> secretProperties) {

  /** The paths of PEM files. Without authorities, Java's own are trusted. */
  public record Tls(
      @Nullable String authorities, @Nullable String certificate, @Nullable String key) {}

  public record Sasl(String mechanism, String user, Secret password) {}

  public KafkaSettings {
    if (Stream.of(topic, resultsTopic, deadLetterTopic).distinct().count() < 3) {
      throw new UsageException("Two of the topics are the same. Give each its own name.");
    }
  }

  public static KafkaSettings from(Settings settings) {
    return settings.section(
        "kafka",
        KafkaSettings.class,
        new KafkaSettings(
            List.of(),
            "lazaret.work",
            "lazaret.results",
            "lazaret.dead-letters",
            "lazaret",
            null,
            null,
            true,
            false,
            null,
            null,
            Map.of(),
            Map.of()));
  }

  public List<String> topics() {
    return List.of(topic, resultsTopic, deadLetterTopic);
  }
}
