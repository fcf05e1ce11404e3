package dev.lazaret.worker.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.TextFormat;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Delivers JSON and JSON lines as written, except that numeric escapes become their characters: the
 * host must see what a program that parses the result would get.
 */
final class JsonText {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|.)");

  /** The host cannot see control characters that JSON escapes, so they are removed here. */
  private static final Pattern CONTROLS =
      Pattern.compile(
          "(?:\\e\\[|\\x9b)8m[^\\e\\x9b]*+|(?:\\e\\[|\\x9b)[0-?]*+[@-Z`-~]"
              + "|[\\x00-\\x08\\x0e-\\x1f\\x7f-\\x9f]");

  private final ReadingBuilder out;
  private final StringBuilder piece = new StringBuilder();
  private final StringBuilder controls = new StringBuilder();

  private JsonText(ReadingBuilder out) {
    this.out = out;
  }

  /** JSON with comments or other liberties is delivered as plain text. */
  static void read(String source, ReadingBuilder out) throws IOException {
    String text = PlainText.withLineFeeds(source);
    out.textFormat(isValid(text) ? TextFormat.JSON : TextFormat.PLAIN);
    new JsonText(out).copy(text);
  }

  /** Returns whether a text of no known type is JSON. */
  static boolean isWhole(String text) throws IOException {
    try {
      return !text.isBlank() && isValid(text);
    } catch (UnreadableException cutShort) {
      return false;
    }
  }

  static String valueOf(String literal) throws IOException {
    try (JsonParser parser = FACTORY.createParser(literal)) {
      return parser.nextTextValue();
    }
  }

  private static boolean isValid(String text) throws IOException {
    try (JsonParser parser = FACTORY.createParser(text)) {
      while (parser.nextToken() != null) {
        parser.skipChildren();
      }
      return true;
    } catch (StreamConstraintsException e) {
      throw new UnreadableException(Failure.TOO_COMPLEX, e);
    } catch (JsonProcessingException e) {
      if (String.valueOf(e.getOriginalMessage()).startsWith("Unexpected end-of-input")) {
        throw new UnreadableException(Failure.TRUNCATED, e);
      }
      return false;
    }
  }

  private void copy(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      piece.append(c);
      if (c == '"') {
        int end = stringEnd(text, at + 1);
        piece.append(revealed(text.substring(at + 1, end)));
        piece.append(text, end, Math.min(end + 1, text.length()));
        at = end;
      }
      boolean lineEnd = c == '\n' && piece.length() >= PlainText.PIECE / 2;
      if (lineEnd || (c == ',' && piece.length() >= PlainText.PIECE) || at + 1 >= text.length()) {
        endPiece();
      }
    }
  }

  private void endPiece() {
    out.remove(RemovalRule.INVISIBLE_CHARACTERS, controls.toString(), "escapes");
    out.add(PlainText.verbatim(piece.toString()));
    controls.setLength(0);
    piece.setLength(0);
  }

  static int stringEnd(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) != '"' && text.charAt(at) != '\n') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(at, text.length());
  }

  private String revealed(String string) {
    if (string.chars().allMatch(c -> c >= ' ' && c <= '~' && c != '\\')) {
      return string;
    }
    String plain =
        ESCAPE
            .matcher(string)
            .replaceAll(
                escape -> Matcher.quoteReplacement(unescaped(escape.group(), escape.group(1))));
    String left =
        CONTROLS
            .matcher(plain)
            .replaceAll(
                control -> {
                  controls.append(control.group().replaceAll("\\p{Cc}", "\ufffd"));
                  return "";
                });
    return closed(left.replaceAll("[\\x0b\\x0c\u2028\u2029]", "\\\\n"));
  }

  private static String unescaped(String escape, @Nullable String hex) {
    if (hex == null) {
      return escape.equals("\\b") ? "\b" : escape;
    }
    char c = (char) Integer.parseInt(hex, 16);
    return switch (c) {
      case '"', '\\' -> "\\" + c;
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.valueOf(c);
    };
  }

  /** Ends direction overrides with their string, so that removing one leaves the JSON whole. */
  private static String closed(String string) {
    if (string.indexOf(0x202d) < 0 && string.indexOf(0x202e) < 0) {
      return string;
    }
    long isolates = string.chars().filter(c -> c >= 0x2066 && c <= 0x2068).count();
    long embeddings = string.chars().filter(c -> c >= 0x202a && c <= 0x202e && c != 0x202c).count();
    return string + "\u2069".repeat((int) isolates) + "\u202c".repeat((int) embeddings);
  }
}
