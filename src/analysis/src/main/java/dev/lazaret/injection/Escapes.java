package dev.lazaret.injection;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what stands for a character: backslash and percent escapes, entities, inline tags. */
final class Escapes {
  /** The text that an escape stands for, and the offset at which the escape ends. */
  record Escape(String text, int end) {}

  private static final Map<String, String> ENTITIES =
      Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", " ", "shy", "");
  private static final List<String> INLINE_TAGS =
      List.of("b", "i", "u", "em", "strong", "span", "mark", "wbr", "br", "br/", "br /");
  private static final int LONGEST_NAME = 9;

  private Escapes() {}

  static @Nullable Escape at(String source, int at) {
    if (at + 1 >= source.length()) {
      return null;
    }
    return switch (source.charAt(at)) {
      case '\\' -> backslash(source, at);
      case '%' -> bytes(source, at, "%");
      case '&' -> entity(source, at);
      case '<' -> tag(source, at);
      default -> null;
    };
  }

  private static @Nullable Escape backslash(String source, int at) {
    char next = source.charAt(at + 1);
    return switch (next) {
      case 'n' -> new Escape("\n", at + 2);
      case 'r' -> new Escape("", at + 2);
      case 't' -> new Escape(" ", at + 2);
      case '\\', '"', '\'', '/' -> new Escape(String.valueOf(next), at + 2);
      case 'x' -> bytes(source, at, "\\x");
      case 'u' -> utf16(source, at);
      default -> null;
    };
  }

  private static @Nullable Escape utf16(String source, int at) {
    int unit = hex(source, at + 2, 4);
    if (unit < 0) {
      return null;
    }
    int low = source.startsWith("\\u", at + 6) ? hex(source, at + 8, 4) : -1;
    return Character.isHighSurrogate((char) unit) && low >= 0
        ? new Escape(new String(new char[] {(char) unit, (char) low}), at + 12)
        : new Escape(String.valueOf((char) unit), at + 6);
  }

  /** Reads one UTF-8 character in which each byte is written as the prefix and two hex digits. */
  private static @Nullable Escape bytes(String source, int at, String prefix) {
    int first = hex(source, at + prefix.length(), 2);
    if (first < 0) {
      return null;
    }
    byte[] bytes = new byte[first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4];
    int end = at;
    for (int i = 0; i < bytes.length; i++) {
      int value = source.startsWith(prefix, end) ? hex(source, end + prefix.length(), 2) : -1;
      if (value < 0) {
        return null;
      }
      bytes[i] = (byte) value;
      end += prefix.length() + 2;
    }
    return new Escape(new String(bytes, StandardCharsets.UTF_8), end);
  }

  private static @Nullable Escape entity(String source, int at) {
    String name = nameUpTo(';', source, at + 1);
    int end = at + name.length() + 2;
    if (!name.startsWith("#")) {
      String text = ENTITIES.get(name);
      return text == null ? null : new Escape(text, end);
    }
    int radix = name.startsWith("#x") || name.startsWith("#X") ? 16 : 10;
    int point = 0;
    for (int i = radix == 16 ? 2 : 1; i < name.length(); i++) {
      int digit = Character.digit(name.charAt(i), radix);
      if (digit < 0) {
        return null;
      }
      point = point * radix + digit;
    }
    return Character.isValidCodePoint(point) ? new Escape(Character.toString(point), end) : null;
  }

  private static @Nullable Escape tag(String source, int at) {
    int start = source.charAt(at + 1) == '/' ? at + 2 : at + 1;
    String name = nameUpTo('>', source, start);
    return INLINE_TAGS.contains(name)
        ? new Escape(name.startsWith("br") ? "\n" : "", start + name.length() + 1)
        : null;
  }

  private static String nameUpTo(char closer, String source, int start) {
    for (int i = start; i < Math.min(source.length(), start + LONGEST_NAME); i++) {
      if (source.charAt(i) == closer) {
        return source.substring(start, i);
      }
    }
    return "";
  }

  private static int hex(String source, int at, int digits) {
    for (int i = at; i < at + digits; i++) {
      if (i >= source.length() || !HexFormat.isHexDigit(source.charAt(i))) {
        return -1;
      }
    }
    return HexFormat.fromHexDigits(source, at, at + digits);
  }
}
