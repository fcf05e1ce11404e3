package dev.lazaret.gateway.mail;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An operator's words, with slots such as {@code {reference}}.
 *
 * @param reply it answers something that the recipient wrote, so it could confirm a payment change
 */
public record MailTemplate(String subject, String text, Map<String, Slot> values, boolean reply) {
  private static final Pattern SLOT = Pattern.compile("\\{([A-Za-z_][\\w-]*)}");

  public MailTemplate {
    values =
        Collections.unmodifiableMap(new TreeMap<>(Objects.requireNonNullElse(values, Map.of())));
  }

  /** Fills each slot once, so that braces in a value stay as they are. */
  static String fill(String words, Map<String, String> given) {
    return SLOT.matcher(words)
        .replaceAll(slot -> Matcher.quoteReplacement(given.getOrDefault(slot.group(1), "")));
  }

  List<String> faults() {
    List<String> used =
        SLOT.matcher(subject + "\n" + text)
            .results()
            .map(slot -> slot.group(1))
            .distinct()
            .toList();
    return Stream.of(
            used.stream()
                .filter(name -> !values.containsKey(name))
                .map(name -> "the slot {" + name + "} has no type. Add it to values."),
            values.keySet().stream()
                .filter(name -> !used.contains(name))
                .map(
                    name ->
                        "the value '"
                            + name
                            + "' has no slot. Write {"
                            + name
                            + "}, or remove it."),
            Stream.of("the subject must be one line, and no part may hold invisible characters")
                .filter(
                    cause ->
                        !MailText.isLine(subject.strip())
                            || !MailText.isVisible(MailText.withLineFeeds(text))))
        .flatMap(some -> some)
        .toList();
  }
}
