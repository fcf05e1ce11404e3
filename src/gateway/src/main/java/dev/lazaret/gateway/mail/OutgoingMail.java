package dev.lazaret.gateway.mail;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All of a mail but its date and its id. An approver sees this, an approval is bound to its hash,
 * and the message is written from nothing else.
 *
 * @param inReplyTo the document that it answers
 * @param references the Message-IDs of its thread, which end with that of the mail that it answers
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record OutgoingMail(
    String from,
    List<String> to,
    List<String> cc,
    List<String> bcc,
    List<String> replyTo,
    String subject,
    String text,
    @Nullable String template,
    @Nullable String inReplyTo,
    List<String> references) {

  /** Those who get it. */
  List<String> envelope() {
    return Stream.of(to, cc, bcc).flatMap(List::stream).distinct().toList();
  }

  /** Reply-To counts too, since the answer will quote the mail. */
  List<String> recipients() {
    return Stream.concat(envelope().stream(), replyTo.stream()).distinct().toList();
  }

  OutgoingMail answering(String document, List<String> messageIds) {
    return new OutgoingMail(
        from, to, cc, bcc, replyTo, subject, text, template, document, messageIds);
  }

  ObjectNode arguments() {
    return Json.MAPPER.valueToTree(this);
  }
}
