package dev.lazaret.kafka;

import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The three topics, as an operator sets them up and looks into them. */
public record Topics(KafkaClients cluster) {
  private static final Duration POLL = Duration.ofMillis(200);

  /** Creates those that are missing, and returns their names. */
  public List<String> create(int partitions, @Nullable Short replicas) {
    try (Admin admin = cluster.admin()) {
      List<String> missing = missing(admin);
      List<NewTopic> topics =
          missing.stream()
              .map(
                  name ->
                      new NewTopic(name, Optional.of(partitions), Optional.ofNullable(replicas)))
              .toList();
      await(admin.createTopics(topics).all());
      return missing;
    }
  }

  /** A broker would otherwise make a misspelt topic on first use, with one partition. */
  public void require() {
    try (Admin admin = cluster.admin()) {
      List<String> missing = missing(admin);
      if (!missing.isEmpty()) {
        throw new UsageException(
            "Kafka has no topic "
                + String.join(", ", missing)
                + ". Run 'lazaret kafka setup', or check the names.");
      }
    }
  }

  private List<String> missing(Admin admin) {
    Set<String> present = await(admin.listTopics().names());
    return cluster.settings().topics().stream().filter(name -> !present.contains(name)).toList();
  }

  /** Hands over each committed message that a topic holds at the call, and keeps no offset. */
  public void read(String topic, Consumer<byte[]> reader) {
    try (KafkaConsumer<byte[], byte[]> consumer = cluster.consumer(false)) {
      consumer.assign(
          consumer.partitionsFor(topic).stream()
              .map(part -> new TopicPartition(topic, part.partition()))
              .toList());
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        var records = consumer.poll(POLL);
        if (records.isEmpty()) {
          // Polling waits for ever for a broker that has gone, and this call does not.
          consumer.endOffsets(ends.keySet());
        }
        for (var record : records) {
          long end = ends.getOrDefault(new TopicPartition(topic, record.partition()), 0L);
          if (record.offset() < end && record.value() != null) {
            reader.accept(record.value());
          }
        }
      }
    } catch (KafkaException e) {
      throw KafkaClients.failure(e);
    }
  }

  static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw KafkaClients.failure(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnavailableException("The wait for Kafka was interrupted. Try again.", e);
    }
  }
}
