package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Omitted;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields that are open at a point of a story. Their instructions never show; results do. */
final class WordFields {
  private static final Pattern ARGUMENT = Pattern.compile("\"([^\"]*)\"|(\\S+)");

  private static final class Open {
    private final StringBuilder instruction = new StringBuilder();
    private boolean inResult;
    private String choice = "";
    private @Nullable String link;
  }

  private final Deque<Open> open = new ArrayDeque<>();

  void begin() {
    open.push(new Open());
  }

  /** Gives a form field the state that it shows in place of a result. */
  void showAtEnd(String choice) {
    open.getFirst().choice = choice;
  }

  /** Consumes the text if it is part of an instruction, and returns whether it did. */
  boolean takes(String text) {
    for (Open field : open) {
      if (!field.inResult) {
        field.instruction.append(text);
        return true;
      }
    }
    return false;
  }

  /**
   * Ends the instruction, and gives any text that it shows itself. What it hides goes to {@code
   * omitted}.
   */
  String separate(List<OfficeContent> omitted) {
    Open field = open.peek();
    if (field == null || field.inResult) {
      return "";
    }
    field.inResult = true;
    String instruction = field.instruction.toString().strip();
    List<String> words =
        ARGUMENT
            .matcher(instruction)
            .results()
            .limit(3)
            .map(word -> word.group(word.group(1) == null ? 2 : 1))
            .toList();
    String type = words.isEmpty() ? "" : words.get(0).toUpperCase(Locale.ROOT);
    RemovalRule rule =
        switch (type) {
          case "DDE", "DDEAUTO" -> RemovalRule.DDE;
          case "INCLUDETEXT", "INCLUDE", "LINK", "DATABASE", "RD" -> RemovalRule.EXTERNAL_REFERENCE;
          case "INCLUDEPICTURE", "IMPORT" -> RemovalRule.REMOTE_IMAGE;
          case "SET", "PRIVATE", "QUOTE", "COMMENTS" -> RemovalRule.NOT_DISPLAYED;
          default -> null;
        };
    if (rule != null) {
      omitted.add(new Omitted(rule, instruction, "field " + type));
    }
    if (type.equals("HYPERLINK") && words.size() > 1 && !words.get(1).startsWith("\\")) {
      field.link = words.get(1);
    }
    // These show no result, whatever the file has stored as one.
    field.inResult = !type.matches("SET|PRIVATE|XE|TC|TA");
    field.instruction.setLength(0);
    return type.matches("MACROBUTTON|GOTOBUTTON")
        ? instruction.replaceFirst("^\\S+\\s*\\S*\\s*", "")
        : "";
  }

  /** Returns a reason while an instruction is open, since a drawing inside it is not shown. */
  @Nullable HiddenReason hiding() {
    return HiddenReason.when(takes(""), RemovalRule.NOT_DISPLAYED, "in a field's instruction");
  }

  String end(List<OfficeContent> omitted) {
    String shown = separate(omitted);
    Open field = open.poll();
    return field == null ? shown : shown + field.choice;
  }

  /** Reports the text that a field without an end has swallowed. */
  void endStory(List<OfficeContent> omitted) {
    for (Open field : open) {
      omitted.add(
          new Omitted(
              RemovalRule.NOT_DISPLAYED, field.instruction.toString(), "a field without an end"));
    }
    open.clear();
  }

  @Nullable String link() {
    return open.isEmpty()
        ? null
        : open.stream().map(field -> field.link).filter(Objects::nonNull).findFirst().orElse(null);
  }
}
