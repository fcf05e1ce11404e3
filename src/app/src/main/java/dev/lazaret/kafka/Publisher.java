package dev.lazaret.kafka;

import dev.lazaret.document.Document;
import dev.lazaret.document.Reason;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.json.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Writes results and dead letters. Each shares a transaction with the offset of its message, so a
 * reader of committed records sees one answer for each message, whenever a node dies.
 */
final class Publisher implements AutoCloseable {
  /** This is a broker's default size limit, less the record's own fields. */
  private static final int MAX_BYTES = 1_000_000;

  private final KafkaClients cluster;
  private final Queue<Producer<String, byte[]>> idle = new ConcurrentLinkedQueue<>();

  Publisher(KafkaClients cluster) {
    this.cluster = cluster;
  }

  /** A later revision answers no message, and so has no delivery. */
  void result(String id, Document document, @Nullable Delivery delivery) {
    boolean whole = cluster.settings().inlineResults() && characters(document) < MAX_BYTES;
    publish(
        cluster.settings().resultsTopic(),
        id,
        ResultMessage.of(id, document, whole),
        ResultMessage.of(id, document, false),
        delivery);
  }

  private static long characters(Document document) {
    return (document.text() == null ? 0 : document.text().length())
        + document.attachments().stream().mapToLong(Publisher::characters).sum();
  }

  void deadLetter(Delivery delivery, Reason why) {
    DeadLetter brief = DeadLetter.of(delivery, why, false);
    publish(
        cluster.settings().deadLetterTopic(),
        brief.id(),
        DeadLetter.of(delivery, why, true),
        brief,
        delivery);
  }

  private void publish(
      String topic, @Nullable String key, Object whole, Object brief, @Nullable Delivery delivery) {
    byte[] value = Json.write(whole).getBytes(StandardCharsets.UTF_8);
    try {
      if (value.length <= MAX_BYTES) {
        commit(new ProducerRecord<>(topic, key, value), delivery);
        return;
      }
    } catch (UnavailableException failure) {
      // The topic may have a lower limit of its own.
      if (Stream.iterate((Throwable) failure, Objects::nonNull, Throwable::getCause)
          .noneMatch(RecordTooLargeException.class::isInstance)) {
        throw failure;
      }
    }
    commit(
        new ProducerRecord<>(topic, key, Json.write(brief).getBytes(StandardCharsets.UTF_8)),
        delivery);
  }

  private void commit(ProducerRecord<String, byte[]> record, @Nullable Delivery delivery) {
    Producer<String, byte[]> used = idle.poll();
    Producer<String, byte[]> producer = used == null ? cluster.producer(true) : used;
    try {
      if (used == null) {
        producer.initTransactions();
      }
      producer.beginTransaction();
      Topics.await(producer.send(record));
      if (delivery != null) {
        producer.sendOffsetsToTransaction(
            Map.of(delivery.partition, new OffsetAndMetadata(delivery.offset + 1)),
            delivery.consumer.groupMetadata());
      }
      producer.commitTransaction();
      idle.add(producer);
    } catch (RuntimeException failure) {
      // Closing aborts the open transaction. Where it cannot, the broker's time-out does.
      producer.close(Duration.ofSeconds(5));
      throw KafkaClients.failure(failure);
    }
  }

  @Override
  public void close() {
    idle.forEach(Producer::close);
  }
}
