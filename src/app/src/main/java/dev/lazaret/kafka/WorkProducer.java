package dev.lazaret.kafka;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Tasks;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.UsageException;
import dev.lazaret.json.Json;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Puts work on the topic for one task. The brokers have each message when its call returns. */
public final class WorkProducer implements AutoCloseable {
  /** In base64 this fits a broker's default limit, and fits it again inside a dead letter. */
  static final int INLINE_BYTES = 512 << 10;

  private final KafkaClients cluster;
  private final String token;
  private final String task;
  private final Producer<String, byte[]> producer;

  /** What {@link #retry} did; the dead letters that it left did not hold their message. */
  public record Retried(int sent, int left) {}

  public WorkProducer(KafkaClients cluster, String token) {
    this.cluster = cluster;
    this.token = token.strip();
    task =
        Tasks.idIn(token)
            .orElseThrow(
                () ->
                    new UsageException(
                        "Work needs a task's token. Put the one from 'lazaret task create' in LAZARET_TOKEN, or give --token-file."));
    new Topics(cluster).require();
    producer = cluster.producer(false);
  }

  public void file(String id, String name, OutsideBytes bytes, IngestOptions options)
      throws IOException {
    ObjectNode work = work(id, options).put("name", name);
    if (bytes.size() > INLINE_BYTES) {
      BodyFolder folder =
          cluster
              .bodies()
              .orElseThrow(
                  () ->
                      new UsageException(
                          "A file above 512 KB travels by reference. Set kafka.bodies to a folder that the nodes share."));
      work.putPOJO("file", folder.put(task, bytes));
    } else {
      try (InputStream in = bytes.open(OutsideBytes.Purpose.STORE)) {
        work.put("content", in.readAllBytes());
      }
    }
    send(work);
  }

  public void url(String id, String url, IngestOptions options) {
    send(work(id, options).put("url", url));
  }

  /** Sends a task's dead letters again, under this sender's token. */
  public Retried retry(@Nullable String ofTask, @Nullable String reason) {
    String wanted = Objects.requireNonNullElse(ofTask, task);
    var sent = new AtomicInteger();
    var left = new AtomicInteger();
    new Topics(cluster)
        .read(
            cluster.settings().deadLetterTopic(),
            value -> {
              DeadLetter letter =
                  Json.read(new String(value, StandardCharsets.UTF_8), DeadLetter.class);
              if (wanted.equals(letter.task())
                  && (reason == null || reason.equals(letter.reason().code()))) {
                if (letter.message() == null) {
                  left.incrementAndGet();
                } else {
                  send(letter.id(), letter.message());
                  sent.incrementAndGet();
                }
              }
            });
    return new Retried(sent.get(), left.get());
  }

  private static ObjectNode work(String id, IngestOptions options) {
    return Json.MAPPER
        .createObjectNode()
        .put("schema", WorkMessage.SCHEMA)
        .put("id", id)
        .put("profile", options.profile())
        .put("fields_only", options.fieldsOnly())
        .<ObjectNode>set(
            "items", options.items().isEmpty() ? null : Json.MAPPER.valueToTree(options.items()))
        .putPOJO("include", options.read().include())
        .put("main", options.read().mainOnly())
        .put("ocr", options.read().ocr() ? "auto" : "off")
        .put("isolation", options.isolation().code())
        .removeNulls();
  }

  private void send(ObjectNode work) {
    byte[] message = Json.write(work).getBytes(StandardCharsets.UTF_8);
    try {
      send(WorkMessage.parse(message).id(), message);
    } catch (UndeliverableException invalid) {
      throw new UsageException(invalid.reason().message(), invalid);
    }
  }

  private void send(@Nullable String key, byte[] message) {
    var record = new ProducerRecord<>(cluster.settings().topic(), key, message);
    record
        .headers()
        .add(Delivery.AUTHORIZATION, ("Bearer " + token).getBytes(StandardCharsets.UTF_8));
    try {
      Topics.await(producer.send(record));
    } catch (KafkaException e) {
      throw KafkaClients.failure(e);
    }
  }

  @Override
  public void close() {
    producer.close();
  }
}
