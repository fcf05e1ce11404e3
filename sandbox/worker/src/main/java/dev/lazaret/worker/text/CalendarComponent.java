package dev.lazaret.worker.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.UnreadableException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stands between a BEGIN and its END in iCalendar (RFC 5545). Names are in upper case. */
record CalendarComponent(String name, List<Property> properties, List<CalendarComponent> children) {
  private static final Pattern FOLD = Pattern.compile("(?:\\r\\n?|\\n)[ \\t]");
  private static final Pattern NAME = Pattern.compile("[\\w.-]++");
  private static final Pattern PARAMETER =
      Pattern.compile(";([\\w-]++)=((?:\"[^\"]*+\"|[^\";:]++){0,100})");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([nN,;\\\\])");

  /** A content line. One that is not well formed has an empty name. */
  record Property(String name, Map<String, String> parameters, String value) {
    String parameter(String key) {
      return parameters.getOrDefault(key, "");
    }

    String text() {
      return ESCAPE
          .matcher(value)
          .replaceAll(
              escape ->
                  escape.group(1).equalsIgnoreCase("n")
                      ? "\n"
                      : Matcher.quoteReplacement(escape.group(1)))
          .strip();
    }
  }

  /** Returns a nameless component that holds the file's calendars, and any line outside them. */
  static CalendarComponent parse(byte[] bytes, @Nullable String declaredType) {
    // A fold can fall inside a character, so the bytes are unfolded before they are decoded.
    String folded = new String(TextDecoder.asciiCompatible(bytes), ISO_8859_1);
    byte[] unfolded = FOLD.matcher(folded).replaceAll("").getBytes(ISO_8859_1);
    String text = TextDecoder.text(unfolded, declaredType).trim();
    Deque<CalendarComponent> open = new ArrayDeque<>(List.of(named("")));
    for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
      Property property = property(line);
      if (property.name().equals("BEGIN")) {
        CalendarComponent child = named(property.value());
        open.element().children().add(child);
        open.push(child);
      } else if (property.name().equals("END") && open.size() > 1) {
        open.pop();
      } else {
        open.element().properties().add(property);
      }
    }
    if (open.size() > 1) {
      throw new UnreadableException(Failure.TRUNCATED);
    }
    return open.element();
  }

  private static CalendarComponent named(String name) {
    return new CalendarComponent(upper(name.strip()), new ArrayList<>(), new ArrayList<>());
  }

  private static Property property(String line) {
    Matcher name = NAME.matcher(line);
    if (name.lookingAt()) {
      Map<String, String> parameters = new HashMap<>();
      Matcher parameter = PARAMETER.matcher(line);
      int at = name.end();
      while (parameter.region(at, line.length()).lookingAt()) {
        parameters.put(upper(parameter.group(1)), parameter.group(2).replace("\"", ""));
        at = parameter.end();
      }
      if (line.startsWith(":", at)) {
        return new Property(upper(name.group()), parameters, line.substring(at + 1));
      }
    }
    return new Property("", Map.of(), line);
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  List<Property> all(String wanted) {
    return properties.stream().filter(property -> property.name().equals(wanted)).toList();
  }

  Optional<Property> first(String wanted) {
    return all(wanted).stream().findFirst();
  }
}
