package dev.lazaret.gateway.mail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Reads an agent's request, and fills its template. No message quotes the request. */
record DraftReader(OutboundSettings settings, Predicate<String> onRecord) {
  private static final List<String> KEYS =
      List.of(
          "to", "cc", "bcc", "reply_to", "in_reply_to", "template", "values", "subject", "text");

  private static final int MAX_ADDRESSES = 50;
  private static final int MAX_SUBJECT = 300;

  /** About ten pages. Nobody approves more with care. */
  private static final int MAX_TEXT = 40_000;

  Draft read(ObjectNode given) throws InvalidMailException {
    ObjectNode request = given.deepCopy();
    request.removeIf(value -> value.isNull() || (value.isContainerNode() && value.isEmpty()));
    if (request.propertyStream().anyMatch(key -> key.getKey().startsWith("attach"))) {
      throw new InvalidMailException("attachment", "An agent's mail cannot have attachments.");
    }
    if (!request.propertyStream().allMatch(key -> KEYS.contains(key.getKey()))) {
      throw invalid("A mail takes only these keys: " + String.join(", ", KEYS) + ".");
    }
    if (request.has("template")
        ? request.has("subject") || request.has("text")
        : request.has("values")) {
      throw invalid("Give either template and values, or subject and text.");
    }
    if (request.has("template")) {
      return fromTemplate(request);
    }
    OutgoingMail mail = mail(request, string(request, "subject"), string(request, "text"));
    return new Draft(
        mail,
        Slot.Freedom.FREE_TEXT,
        mail.subject() + "\n" + mail.text(),
        MailThreads.isReply(mail.subject()));
  }

  private Draft fromTemplate(ObjectNode request) throws InvalidMailException {
    MailTemplate template = settings.templates().get(string(request, "template"));
    if (template == null) {
      throw new InvalidMailException(
          "arguments.template",
          "There is no such template. These exist: "
              + String.join(", ", settings.templates().keySet())
              + ".");
    }
    JsonNode given = request.path("values");
    if (given.isValueNode() || given.size() != template.values().size()) {
      throw new InvalidMailException(
          "arguments.values",
          "The template takes exactly these values: " + template.values().keySet() + ".");
    }
    Map<String, String> values = new LinkedHashMap<>();
    Slot.Freedom freedom = Slot.Freedom.ROUTINE;
    for (Map.Entry<String, Slot> slot : template.values().entrySet()) {
      JsonNode value = given.path(slot.getKey());
      String text = value.isTextual() || value.isNumber() ? value.asText() : "";
      if (!MailText.isLine(text) || !slot.getValue().takes(text.strip(), onRecord)) {
        throw new InvalidMailException(
            "arguments.values",
            "The value '%s' must be %s.".formatted(slot.getKey(), slot.getValue().wanted()));
      }
      values.put(slot.getKey(), text.strip());
      freedom = Collections.max(List.of(freedom, slot.getValue().freedom(text.strip())));
    }
    OutgoingMail mail =
        mail(
            request,
            MailTemplate.fill(template.subject(), values),
            MailTemplate.fill(template.text(), values));
    return new Draft(
        mail,
        freedom,
        String.join("\n", values.values()),
        template.reply() || MailThreads.isReply(mail.subject()));
  }

  private OutgoingMail mail(ObjectNode request, String subject, String written)
      throws InvalidMailException {
    if (!MailText.isLine(subject.strip()) || subject.length() > MAX_SUBJECT) {
      throw new InvalidMailException(
          "arguments.subject",
          "The subject must be one line of at most %s characters, with none invisible or encoded."
              .formatted(MAX_SUBJECT));
    }
    String text = MailText.withLineFeeds(written);
    if (text.length() > MAX_TEXT || !MailText.isVisible(text)) {
      throw new InvalidMailException(
          "arguments.text",
          "The text can have %s characters, and no invisible ones.".formatted(MAX_TEXT));
    }
    if (!request.has("to")) {
      throw invalid("Give at least one address in 'to'.");
    }
    return new OutgoingMail(
        settings.from(),
        addresses(request, "to"),
        addresses(request, "cc"),
        addresses(request, "bcc"),
        addresses(request, "reply_to"),
        subject.strip(),
        text,
        request.path("template").textValue(),
        request.has("in_reply_to") ? string(request, "in_reply_to") : null,
        List.of());
  }

  /** Sorted, so that a retry in another order is the same mail. */
  private static List<String> addresses(ObjectNode request, String key)
      throws InvalidMailException {
    JsonNode given = request.path(key);
    Set<String> addresses = new TreeSet<>();
    for (JsonNode one : given.isArray() || given.isMissingNode() ? given : List.of(given)) {
      Optional<String> address = Optional.ofNullable(one.textValue()).flatMap(MailAddresses::parse);
      if (address.isEmpty() || given.size() > MAX_ADDRESSES) {
        throw new InvalidMailException(
            "arguments.address",
            "'%s' takes a list of up to %s mail addresses, each like ann@example.com."
                .formatted(key, MAX_ADDRESSES));
      }
      addresses.add(address.get());
    }
    return List.copyOf(addresses);
  }

  private static String string(ObjectNode request, String key) throws InvalidMailException {
    String value = request.path(key).textValue();
    if (value == null || value.isBlank()) {
      throw invalid("'" + key + "' must be a string that is not empty.");
    }
    return value;
  }

  private static InvalidMailException invalid(String message) {
    return new InvalidMailException("arguments.schema", message);
  }
}
