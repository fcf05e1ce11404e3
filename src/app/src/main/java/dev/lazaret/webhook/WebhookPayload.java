package dev.lazaret.webhook;

import dev.lazaret.audit.AuditEntry;
import dev.lazaret.audit.Outbox;
import dev.lazaret.document.Document;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one request tells an endpoint: one event, or several repeats of an alert. */
record WebhookPayload(Topic topic, List<Outbox.Message> messages) {
  private static final String SCHEMA = "lazaret.webhook/1";

  /** Details that hold only our own codes and the operator's names. Nothing else is copied. */
  private static final List<String> DETAILS =
      List.of(
          "item", "rule", "tool", "approval", "budget", "mailbox", "folder", "since", "built_at");

  AuditEntry event() {
    return messages.get(0).event();
  }

  /** The id is the same on every try, so that a receiver can drop a repeat. */
  String id() {
    return "msg_" + event().hash().replaceFirst("^\\w+:", "").substring(0, 32);
  }

  /** Builds an alert, which holds nothing from a document: no name, address, URL or text. */
  Map<String, Object> alert(@Nullable String linkBase) {
    AuditEntry event = event();
    Map<String, Object> body = envelope();
    body.put("text", "Lazaret: " + topic.words);
    if (topic == Topic.APPROVAL && linkBase != null) {
      // A chat service shows only the text.
      String link = linkBase + "/console/approvals/" + event.details().get("approval");
      body.put("text", "Lazaret: " + topic.words + " " + link);
      body.put("url", link);
    }
    body.put("task", event.task());
    body.put("result", event.result());
    body.put("count", messages.size());
    if (event.document() != null) {
      body.put("document_id", event.document());
    }
    DETAILS.forEach(
        key ->
            Optional.ofNullable(event.details().get(key)).ifPresent(value -> body.put(key, value)));
    return body;
  }

  Map<String, Object> result(Document document) {
    Map<String, Object> body = envelope();
    Optional.ofNullable(event().details().get("mailbox"))
        .ifPresent(name -> body.put("mailbox", name));
    body.put("document", document);
    return body;
  }

  private Map<String, Object> envelope() {
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("schema", SCHEMA);
    body.put("id", id());
    body.put("type", topic.code());
    body.put("time", event().time());
    return body;
  }
}
