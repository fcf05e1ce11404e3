package dev.lazaret.document;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Escapes outside text for Markdown. Its promise: whatever the text holds, a CommonMark or GFM
 * parser finds only text in it. Characters that cannot be syntax where they stand stay as they are,
 * because each backslash costs the reader a token.
 */
public final class MarkdownText {
  /** What the host leaves in place of a passage, such as "[removed: injection]". */
  private static final Pattern MARK =
      Pattern.compile("\\[(?:removed|masked): [a-z][a-z -]{0,30}\\]");

  private static final Pattern ENTITY = Pattern.compile("&#?\\w+;");
  private static final Pattern LIST_NUMBER = Pattern.compile("\\d{1,9}(?=[.)](?:\\s|$))");
  private static final Pattern SPACE = Pattern.compile("[\\s\\u0085\\u2028\\u2029]+");
  private static final String LINE_STARTERS = "#>+-=|:";

  private MarkdownText() {}

  /** Text for the middle of a line; its own line ends become spaces. */
  public static String inline(String text) {
    return escape(SPACE.matcher(text).replaceAll(" "));
  }

  /** Keeps an escaped line, which has no leading space, from opening a block. */
  static String atLineStart(String line) {
    if (line.isEmpty()) {
      return line;
    }
    boolean negativeNumber =
        line.length() > 1 && "+-".indexOf(line.charAt(0)) >= 0 && Character.isDigit(line.charAt(1));
    if (LINE_STARTERS.indexOf(line.charAt(0)) >= 0 && !negativeNumber) {
      return "\\" + line;
    }
    Matcher number = LIST_NUMBER.matcher(line);
    return number.lookingAt() ? number.group() + "\\" + line.substring(number.end()) : line;
  }

  /** Text in a code fence that nothing in it can close. */
  public static String fenced(String text, String language) {
    String fence = fenceFor(text);
    return String.join("", fence, language, "\n", text, text.endsWith("\n") ? "" : "\n", fence);
  }

  static String fenceFor(String text) {
    int longest = 2;
    int run = 0;
    for (int i = 0; i < text.length(); i++) {
      run = text.charAt(i) == '`' ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return "`".repeat(longest + 1);
  }

  private static String escape(String text) {
    var out = new StringBuilder(text.length() + 8);
    int markEnd = -1;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      Matcher mark = c == '[' ? MARK.matcher(text).region(i, text.length()) : null;
      if (mark != null && mark.lookingAt()) {
        out.append(i == markEnd ? " " : "").append(mark.group());
        markEnd = mark.end();
        i = markEnd - 1;
      } else {
        // After a mark, "(" would make it a link and ":" a link definition.
        boolean extendsMark = i == markEnd && (c == '(' || c == ':');
        out.append(extendsMark || isSyntax(text, i) ? "\\" : "").append(c);
      }
    }
    return out.toString();
  }

  private static boolean isSyntax(String text, int at) {
    char before = at > 0 ? text.charAt(at - 1) : '.';
    char after = at + 1 < text.length() ? text.charAt(at + 1) : '[';
    return switch (text.charAt(at)) {
      case '\\', '`', '*', '~', '[', ']', '|' -> true;
      case '<' -> after != ' ';
      case '!' -> after == '[' && at + 1 < text.length();
      case '_' -> !Character.isLetterOrDigit(before) || !Character.isLetterOrDigit(after);
      case '&' -> ENTITY.matcher(text).region(at, Math.min(text.length(), at + 40)).lookingAt();
      default -> false;
    };
  }
}
