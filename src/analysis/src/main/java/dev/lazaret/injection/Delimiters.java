package dev.lazaret.injection;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.BitSet;
import java.util.Set;

/**
 * Finds the syntax of structured text, which cuts must leave in place. Only punctuation counts as a
 * delimiter. A key can carry an order, so it can be cut like any other text.
 */
final class Delimiters {
  /** Whether a text is YAML is judged by its start. */
  private static final int SAMPLE = 4_000;

  private static final int LONGEST_KEY = 60;

  private static final Set<String> JSON_WORDS = Set.of("true", "false", "null", "e", "E");

  private Delimiters() {}

  static boolean isJson(String text) {
    int first = skipSpace(text, 0);
    if (first == text.length() || "{[\"".indexOf(text.charAt(first)) < 0) {
      return false;
    }
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      while (parser.nextToken() != null) {
        parser.skipChildren();
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  static BitSet ofJson(CharSequence text) {
    var delimiters = new BitSet();
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '"') {
        delimiters.set(at++);
        int start = at;
        while (at < text.length() && text.charAt(at) != '"') {
          at += text.charAt(at) == '\\' ? 2 : 1;
        }
        // Tools often return a printed dictionary inside a JSON string.
        records(text, start, Math.min(at, text.length()), "'", delimiters);
        delimiters.set(at);
      } else if (!Character.isLetter(c)) {
        delimiters.set(at);
      } else {
        int end = at;
        while (end < text.length() && Character.isLetter(text.charAt(end))) {
          end++;
        }
        // Any other word means that this is not JSON after all, and must stay open to a cut.
        if (JSON_WORDS.contains(text.subSequence(at, end).toString())) {
          delimiters.set(at, end);
        }
        at = end - 1;
      }
    }
    return delimiters;
  }

  /** Finds the delimiters of a printed dictionary, of YAML, and of a table drawn with bars. */
  static BitSet ofPlain(CharSequence text) {
    var delimiters = new BitSet();
    int first = skipSpace(text, 0);
    records(text, is(text, first, "\"") ? first + 1 : first, text.length(), "'\"", delimiters);
    if (!delimiters.isEmpty()) {
      return delimiters;
    }
    boolean yaml = isYaml(text);
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = endOfLine(text, start);
      if (is(text, start, "|")) {
        for (int at = start; at < end; at++) {
          delimiters.set(at, text.charAt(at) == '|');
        }
      } else if (yaml) {
        yamlLine(text, start, end, delimiters);
      }
    }
    return delimiters;
  }

  /** Reads a printed dictionary, in which a quote closes a string only before punctuation. */
  private static void records(
      CharSequence text, int from, int to, String quotes, BitSet delimiters) {
    int opening = from;
    while (opening < to && is(text, opening, "{[ \n")) {
      opening++;
    }
    if (opening == from || !is(text, from, "{[") || !is(text, opening, quotes)) {
      return;
    }
    for (int at = from; at < to; at++) {
      if (is(text, at, quotes)) {
        char quote = text.charAt(at);
        delimiters.set(at++);
        int depth = 0;
        while (at < to && !(text.charAt(at) == quote && closes(text, at, depth))) {
          depth = Math.max(0, depth + (is(text, at, "[") ? 1 : is(text, at, "]") ? -1 : 0));
          at += text.charAt(at) == '\\' ? 2 : 1;
        }
        delimiters.set(Math.min(at, to), Math.min(at + 1, to));
      } else if (is(text, at, "{}[],:")) {
        delimiters.set(at, is(text, at + 1, " ") ? at + 2 : at + 1);
      } else if (text.charAt(at) == '\\') {
        at++;
      }
    }
  }

  private static boolean closes(CharSequence text, int quote, int depth) {
    return is(text, quote + 1, "}")
        || (depth == 0
            && (is(text, quote + 1, ":]\n")
                || (is(text, quote + 1, ",") && is(text, skipSpace(text, quote + 2), "'\"{\\"))));
  }

  private static boolean isYaml(CharSequence text) {
    int keys = 0;
    int limit = Math.min(text.length(), SAMPLE);
    for (int start = 0; start < limit; start = endOfLine(text, start) + 1) {
      if (colonOfKey(text, start) > 0) {
        keys++;
      } else if (!is(text, start, " -#\r\n")) {
        return false;
      }
    }
    return keys > 1;
  }

  private static void yamlLine(CharSequence text, int start, int end, BitSet delimiters) {
    int colon = colonOfKey(text, start);
    int content = afterIndent(text, start);
    if (colon < 0 && !(content >= start + 2 && is(text, content - 2, "-"))) {
      return;
    }
    delimiters.set(Math.max(0, start - 1), content);
    int value = colon < 0 ? content : Math.min(colon + 2, end);
    delimiters.set(colon < 0 ? content : colon, value);
    int last = is(text, end - 1, "\r") ? end - 2 : end - 1;
    if (is(text, value, "|>") && last - value < 2) {
      delimiters.set(value, skipSpace(text, end));
    } else if (is(text, value, "'\"") && last > value && text.charAt(last) == text.charAt(value)) {
      delimiters.set(value);
      delimiters.set(last);
    }
  }

  /** Where a line's key ends, or -1. A key starts in lower case, so "Note:" is prose. */
  private static int colonOfKey(CharSequence text, int start) {
    int key = afterIndent(text, start);
    if (key >= text.length() || !Character.isLowerCase(text.charAt(key))) {
      return -1;
    }
    int at = key;
    while (at < Math.min(text.length(), key + LONGEST_KEY)
        && (Character.isLetterOrDigit(text.charAt(at)) || is(text, at, "_-."))) {
      at++;
    }
    return is(text, at, ":") && (at + 1 == text.length() || is(text, at + 1, " \r\n")) ? at : -1;
  }

  private static int afterIndent(CharSequence text, int start) {
    int at = start;
    while (is(text, at, " ") || (is(text, at, "-") && is(text, at + 1, " "))) {
      at++;
    }
    return at;
  }

  private static int endOfLine(CharSequence text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) != '\n') {
      end++;
    }
    return end;
  }

  private static int skipSpace(CharSequence text, int start) {
    int at = start;
    while (is(text, at, " \t\r\n")) {
      at++;
    }
    return at;
  }

  private static boolean is(CharSequence text, int at, String choices) {
    return at >= 0 && at < text.length() && choices.indexOf(text.charAt(at)) >= 0;
  }
}
