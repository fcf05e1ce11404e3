package dev.lazaret.gateway.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.store.keys.Keys;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Keyed digests of calls. The order of keys and the spelling of numbers make no difference. */
record CallDigests(Keys keys) {
  /** The log keeps its details for ever, so it takes only names that cannot hold a sentence. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][\\w-]{0,39}");

  private static final int MAX_ARGUMENTS = 64;

  String ofCall(String tool, ObjectNode arguments) {
    return keys.digest("call " + tool, canonical(arguments));
  }

  Map<String, String> ofEach(ObjectNode arguments) {
    Map<String, String> digests = new LinkedHashMap<>();
    arguments
        .propertyStream()
        .limit(MAX_ARGUMENTS)
        .forEach(
            each ->
                digests.put(
                    PLAIN_NAME.matcher(each.getKey()).matches()
                        ? each.getKey()
                        : "#" + digests.size(),
                    keys.digest("argument", canonical(each.getValue())).substring(0, 32)));
    return digests;
  }

  /** Two spellings of one ticket must not get a refund each. */
  String ofBinding(String tool, String name, String value) {
    return keys.digest("binding " + tool + " " + name, value.strip().toLowerCase(Locale.ROOT));
  }

  /** RFC 8785 would not do, since it rounds long integers and so makes two ids one. */
  private static String canonical(JsonNode value) {
    var out = new StringBuilder();
    write(value, out);
    return out.toString();
  }

  private static void write(JsonNode value, StringBuilder out) {
    if (value.isObject()) {
      Map<String, JsonNode> sorted = new TreeMap<>();
      value.forEachEntry(sorted::put);
      out.append('{');
      sorted.forEach((key, member) -> write(member, quoted(key, out)));
      out.append('}');
    } else if (value.isArray()) {
      out.append('[');
      value.forEach(item -> write(item, out));
      out.append(']');
    } else if (value.isTextual()) {
      quoted(value.asText(), out);
    } else if (value.isNumber() && Double.isFinite(value.doubleValue())) {
      out.append(value.decimalValue().stripTrailingZeros()).append(';');
    } else {
      out.append(value.asText()).append(';');
    }
  }

  /** Surrogates are spelled out, because UTF-8 would turn each lone one into a question mark. */
  private static StringBuilder quoted(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"' || next == '\\' || Character.isSurrogate(next)) {
        out.append('\\').append((int) next).append(';');
      } else {
        out.append(next);
      }
    }
    return out.append('"');
  }
}
