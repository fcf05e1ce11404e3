package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.stream.Field;

/** The header fields of a message or part, unfolded. Names are in lower case. */
final class Headers {
  private static final Pattern PARAMETER =
      Pattern.compile(
          "[;\\s]([\\w*-]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.){0,500})\"|([^;]*+))");
  private static final Pattern EXTENDED = Pattern.compile("([^']*)'[^']*'(.*)");

  /** A field whose value has one character for each byte. */
  private record Raw(String name, String value) {}

  private final List<Raw> fields = new ArrayList<>();

  void add(Field field) {
    String line = new String(field.getRaw().toByteArray(), ISO_8859_1);
    String value = line.substring(line.indexOf(':') + 1).replaceAll("[\\r\\n]+[ \\t]?", " ");
    fields.add(new Raw(field.getName().strip().toLowerCase(Locale.ROOT), value.trim()));
  }

  List<String> names() {
    return fields.stream().map(Raw::name).distinct().toList();
  }

  /** Returns the values of a field, topmost first, with encoded words still encoded. */
  List<String> all(String name) {
    return fields.stream()
        .filter(field -> field.name().equals(name))
        .map(field -> text(field.value()))
        .toList();
  }

  /** Returns the topmost value of a field, or an empty string. */
  String first(String name) {
    return text(raw(name));
  }

  /** Returns the part of a field's value before its parameters, in lower case. */
  String keyword(String name) {
    return raw(name).split("[;\\s(]", 2)[0].toLowerCase(Locale.ROOT);
  }

  /** Returns a parameter, joined and decoded as RFC 2231 says, or an empty string. */
  String parameter(String field, String name) {
    Map<String, String> parameters = parameters(field);
    var bytes = new ByteArrayOutputStream();
    String charset = "";
    for (int index = 0; ; index++) {
      String escaped = parameters.get(name + "*" + index + "*");
      escaped = escaped == null && index == 0 ? parameters.get(name + "*") : escaped;
      String plain = parameters.get(name + "*" + index);
      if (escaped != null) {
        Matcher extended = EXTENDED.matcher(escaped);
        boolean labelled = index == 0 && extended.matches();
        charset = labelled ? extended.group(1) : charset;
        bytes.writeBytes(HeaderText.unescape(labelled ? extended.group(2) : escaped, '%'));
      } else if (plain != null) {
        bytes.writeBytes(plain.getBytes(ISO_8859_1));
      } else {
        return HeaderText.decode(
            index == 0
                ? text(parameters.getOrDefault(name, ""))
                : HeaderText.inCharset(bytes.toByteArray(), charset));
      }
    }
  }

  String charset() {
    return parameters("content-type")
        .getOrDefault("charset", "")
        .replaceFirst("[\\s(].*", "")
        .replaceAll("[^\\w.:-]", "");
  }

  private Map<String, String> parameters(String field) {
    Map<String, String> parameters = new HashMap<>();
    for (Matcher each = PARAMETER.matcher(raw(field)); each.find(); ) {
      String value =
          each.group(2) == null
              ? each.group(3).trim()
              : each.group(2).replaceAll("\\\\([\"\\\\])", "$1");
      parameters.putIfAbsent(each.group(1).toLowerCase(Locale.ROOT), value);
    }
    return parameters;
  }

  private String raw(String name) {
    return fields.stream()
        .filter(field -> field.name().equals(name))
        .map(Raw::value)
        .findFirst()
        .orElse("");
  }

  /** Bytes past ASCII are UTF-8 by RFC 6532, and in older mail in the body's charset. */
  private String text(String raw) {
    return raw.chars().allMatch(c -> c < 0x80 && c != 0x1b)
        ? raw
        : HeaderText.inCharset(raw.getBytes(ISO_8859_1), charset());
  }
}
