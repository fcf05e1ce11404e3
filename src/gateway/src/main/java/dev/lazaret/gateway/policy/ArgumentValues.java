package dev.lazaret.gateway.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the values in a call's arguments, and reads them. */
public final class ArgumentValues {
  /** Strings such as 1e3, 1_000, 0x10 and 1,5 mean different numbers to different servers. */
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,29})(\\.\\d{1,30})?");

  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  /** A string, number or boolean, with the dotted path of its argument. */
  public record Leaf(String argument, JsonNode value) {
    /** A number is spelled without an exponent or a needless fraction. */
    public String text() {
      return value.isFloatingPointNumber() && Double.isFinite(value.doubleValue())
          ? value.decimalValue().stripTrailingZeros().toPlainString()
          : value.asText();
    }
  }

  private ArgumentValues() {}

  public static List<Leaf> leaves(String argument, JsonNode value) {
    List<Leaf> found = new ArrayList<>();
    collect(argument, value, found);
    return found;
  }

  private static void collect(String argument, JsonNode value, List<Leaf> found) {
    if (value.isObject()) {
      String prefix = argument.isEmpty() ? "" : argument + ".";
      value.forEachEntry((key, member) -> collect(prefix + key, member, found));
    } else if (value.isArray()) {
      value.forEach(item -> collect(argument, item, found));
    } else if (value.isValueNode() && !value.isNull()) {
      found.add(new Leaf(argument, value));
    }
  }

  /** The items of a list at any depth, or else the value itself. */
  static List<JsonNode> items(JsonNode value) {
    return value.isArray()
        ? value.valueStream().flatMap(item -> items(item).stream()).toList()
        : List.of(value);
  }

  static Optional<BigDecimal> number(JsonNode value) {
    if (value.isNumber()) {
      return finite(value) ? Optional.of(value.decimalValue()) : Optional.empty();
    }
    String text = value.isTextual() ? value.asText() : "";
    return PLAIN_NUMBER.matcher(text).matches() && !MAYBE_THOUSANDS.matcher(text).matches()
        ? Optional.of(new BigDecimal(text))
        : Optional.empty();
  }

  static boolean finite(JsonNode value) {
    return !value.isNumber() || Double.isFinite(value.doubleValue());
  }

  /**
   * The objects that hold the last key of a path. It is absent if the arguments could give the
   * server a value there that a rule would not see.
   *
   * @param create adds the objects that are missing on the way
   */
  static Optional<List<ObjectNode>> holders(
      ObjectNode arguments, List<String> path, boolean create) {
    List<ObjectNode> here = List.of(arguments);
    for (int i = 0; i < path.size(); i++) {
      String key = path.get(i);
      String rest = String.join(".", path.subList(i, path.size()));
      List<ObjectNode> next = new ArrayList<>();
      for (ObjectNode holder : here) {
        if (holder.propertyStream().anyMatch(other -> posesAs(other.getKey(), key, rest))) {
          return Optional.empty();
        }
        if (i == path.size() - 1) {
          next.add(holder);
        } else if (holder.hasNonNull(key)) {
          for (JsonNode item : items(holder.get(key))) {
            if (!(item instanceof ObjectNode object)) {
              return Optional.empty();
            }
            next.add(object);
          }
        } else if (create) {
          next.add(holder.putObject(key));
        }
      }
      here = next;
    }
    return Optional.of(here);
  }

  /** Go's and .NET's parsers match keys in any case, and some read a dotted key as a path. */
  private static boolean posesAs(String given, String key, String rest) {
    return !given.equals(key)
        && (bare(given).equalsIgnoreCase(bare(key)) || bare(given).equalsIgnoreCase(bare(rest)));
  }

  private static String bare(String key) {
    return key.replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
