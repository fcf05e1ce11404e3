package dev.lazaret.settings;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The line of each key and item in a YAML text that is known to parse. */
final class YamlLines {
  private final Map<JsonPointer, Integer> lines = new HashMap<>();

  YamlLines(String text) {
    try (JsonParser parser = new YAMLFactory().createParser(text)) {
      while (parser.nextToken() != null) {
        lines.putIfAbsent(
            parser.getParsingContext().pathAsPointer(), parser.currentTokenLocation().getLineNr());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For a key that is missing, this is the line of what should hold it. */
  int of(List<String> path) {
    JsonPointer pointer = JsonPointer.empty();
    int line = 1;
    for (String key : path) {
      pointer = pointer.appendProperty(key);
      line = lines.getOrDefault(pointer, line);
    }
    return line;
  }
}
