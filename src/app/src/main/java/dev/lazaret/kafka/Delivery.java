package dev.lazaret.kafka;

import dev.lazaret.access.Task;
import dev.lazaret.document.Document;
import dev.lazaret.store.Deliveries;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.component.kafka.consumer.DefaultKafkaManualCommit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** One record on its way through {@code routes/kafka.yaml}, on the thread of its consumer. */
final class Delivery {
  static final String AUTHORIZATION = "Authorization";

  final Consumer<?, ?> consumer;
  final TopicPartition partition;
  final long offset;
  final Deliveries.Position position;
  final byte[] message;
  final String token;

  @Nullable Task task;
  @Nullable WorkMessage work;
  @Nullable Document document;

  /**
   * The record's headers are never copied to Camel's, so a sender cannot forge the ones that are
   * read here.
   */
  Delivery(Message received) {
    var commit =
        (DefaultKafkaManualCommit)
            Objects.requireNonNull(received.getHeader(KafkaConstants.MANUAL_COMMIT));
    consumer = commit.getCamelExchangePayload().consumer;
    partition = commit.getPartition();
    offset = commit.getRecordOffset();
    // A topic that is made anew repeats its offsets, and the time tells them apart.
    position =
        new Deliveries.Position(
            partition.toString(), offset + "@" + received.getHeader(KafkaConstants.TIMESTAMP));
    message = received.getBody() instanceof byte[] bytes ? bytes : new byte[0];
    token = token((Headers) Objects.requireNonNull(received.getHeader(KafkaConstants.HEADERS)));
  }

  static Delivery of(Exchange exchange) {
    return (Delivery) Objects.requireNonNull(exchange.getMessage().getBody());
  }

  private static String token(Headers headers) {
    for (Header header : headers) {
      if (AUTHORIZATION.equalsIgnoreCase(header.key()) && header.value() != null) {
        return new String(header.value(), StandardCharsets.UTF_8)
            .replaceFirst("(?i)^\\s*Bearer ", "");
      }
    }
    return "";
  }
}
