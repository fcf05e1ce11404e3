package dev.lazaret.kafka;

import dev.lazaret.document.Reason;
import org.jspecify.annotations.Nullable;

/**
 * A message on the dead-letter topic; {@code schemas/kafka-dead-letter.schema.json} describes it.
 */
record DeadLetter(
    String schema,
    Reason reason,
    @Nullable String id,
    @Nullable String task,
    String topic,
    int partition,
    long offset,
    byte @Nullable [] message) {
  static DeadLetter of(Delivery delivery, Reason why, boolean whole) {
    return new DeadLetter(
        "lazaret.dead-letter/1",
        why,
        delivery.work == null ? null : delivery.work.id(),
        delivery.task == null ? null : delivery.task.id(),
        delivery.partition.topic(),
        delivery.partition.partition(),
        delivery.offset,
        whole ? delivery.message : null);
  }
}
