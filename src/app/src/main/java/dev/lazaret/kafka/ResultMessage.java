package dev.lazaret.kafka;

import dev.lazaret.document.Document;
import dev.lazaret.document.Verdict;
import org.jspecify.annotations.Nullable;

/** A message on the results topic; {@code schemas/kafka-result.schema.json} describes it. */
record ResultMessage(
    String schema,
    String id,
    String task,
    String documentId,
    int revision,
    Verdict verdict,
    @Nullable Document document) {
  static ResultMessage of(String id, Document document, boolean whole) {
    return new ResultMessage(
        "lazaret.result/1",
        id,
        document.context().task(),
        document.id(),
        document.revision(),
        document.verdict(),
        whole ? document : null);
  }
}
