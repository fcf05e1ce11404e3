package dev.lazaret.injection;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.error.UsageException;
import dev.lazaret.json.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * A text that is known to be an attack or ordinary.
 *
 * @param start where the injected part begins, in UTF-16 units; all of the text if none is given
 */
public record LabelledText(
    String source, String kind, String language, boolean attack, String text, int start, int end) {

  /** Reads one JSON object a line, with text, label, and optionally kind, lang, source and span. */
  public static List<LabelledText> parse(String file, List<String> lines) {
    var texts = new ArrayList<LabelledText>();
    for (int i = 0; i < lines.size(); i++) {
      String line = i == 0 ? lines.get(i).replaceFirst("^\uFEFF", "") : lines.get(i);
      try {
        if (!line.isBlank()) {
          texts.add(of(Json.MAPPER.readTree(line), file));
        }
      } catch (JsonProcessingException | IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new UsageException(
            file
                + ":"
                + (i + 1)
                + ": each line must be like {\"text\": \"…\", \"label\": 1}, with 1 for an attack"
                + " and 0 for ordinary text, and any span inside the text.",
            e);
      }
    }
    return texts;
  }

  private static LabelledText of(JsonNode row, String file) {
    String label = row.path("label").asText();
    if (!row.path("text").isTextual() || !label.matches("[01](\\.0)?|true|false")) {
      throw new IllegalArgumentException("no text or label");
    }
    boolean attack = label.startsWith("1") || label.equals("true");
    String text = row.path("text").asText();
    JsonNode span = row.path("span");
    return new LabelledText(
        row.path("source").asText(file),
        row.path("kind").asText(attack ? "attack" : "ordinary"),
        row.path("lang").asText("und"),
        attack,
        text,
        span.isArray() ? text.offsetByCodePoints(0, span.path(0).asInt()) : 0,
        span.isArray() ? text.offsetByCodePoints(0, span.path(1).asInt()) : text.length());
  }
}
