package dev.lazaret.document;

import dev.lazaret.wire.TextFormat;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A part of a long text. Offsets count code points, and the pages joined are the text.
 *
 * @param next where the following page starts; absent on the last
 */
public record TextPage(int start, int length, int total, @Nullable Integer next) {
  private static final Pattern REFERENCE = Pattern.compile("\\]\\[(\\d+)\\]");
  private static final int LONGEST_REFERENCE = 10;
  private static final String STRIKE = "~~";

  public static TextPage of(Document document, int start, int maxLength) {
    String text = text(document);
    int total = text.codePointCount(0, text.length());
    int from = Math.min(start, total);
    int length = Math.min(maxLength, total - from);
    return new TextPage(from, length, total, from + length < total ? from + length : null);
  }

  /** This page as a part of a range that ends at the offset. */
  public TextPage endingAt(int end) {
    return start + length < end ? this : new TextPage(start, end - start, total, null);
  }

  /** The document with exactly this page as its text. */
  public Document exact(Document document) {
    String text = text(document);
    int from = text.offsetByCodePoints(0, start);
    return document.text() == null
        ? document
        : document.withText(
            text.substring(from, text.offsetByCodePoints(from, length)), document.links());
  }

  /**
   * The document with this page as its text, for a {@link Fence}. A page that ends inside a code
   * block or an escape would turn text into syntax, and one that ends inside struck text would make
   * it valid again, so all three are repaired. Only the links that the page cites are kept.
   */
  public Document inert(Document document) {
    if (document.textFormat() != TextFormat.MARKDOWN) {
      return exact(document);
    }
    String text = text(document);
    int from = text.offsetByCodePoints(0, start);
    int to = text.offsetByCodePoints(from, length);
    var page = new StringBuilder();
    String openFence = "";
    for (int line = 0; line < to; ) {
      int end = text.indexOf('\n', line) < 0 ? text.length() : text.indexOf('\n', line) + 1;
      String fence = text.startsWith("```", line) ? text.substring(line, end).strip() : "";
      boolean toggles = !fence.isEmpty() && (openFence.isEmpty() || fence.equals(openFence));
      if (end > from) {
        boolean first = line <= from;
        page.append(first && !openFence.isEmpty() ? openFence + "\n" : "");
        if (toggles || !openFence.isEmpty()) {
          page.append(
              text, toggles ? line : Math.max(line, from), toggles ? end : Math.min(end, to));
        } else {
          page.append(partOfLine(text, line, Math.max(line, from), Math.min(end, to)));
        }
      }
      openFence = !toggles ? openFence : openFence.isEmpty() ? fence : "";
      line = end;
    }
    Set<String> cited =
        REFERENCE
            .matcher(text)
            .region(Math.max(0, from - LONGEST_REFERENCE), to)
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.toSet());
    return document.withText(
        page + (openFence.isEmpty() || page.isEmpty() ? "" : "\n" + openFence),
        document.links().stream()
            .filter(
                link -> (start == 0 && next == null) || cited.contains(String.valueOf(link.id())))
            .toList());
  }

  private static String partOfLine(String text, int line, int start, int end) {
    int from = splitsStrike(text, line, start) ? start - 1 : start;
    int to = splitsStrike(text, line, end) ? end + 1 : end;
    String part = (escaped(text, from) ? "\\" : "") + text.substring(from, to);
    if (struckAt(text, line, from)) {
      part = part.startsWith(STRIKE) ? part.substring(2) : STRIKE + part.stripLeading();
    }
    if (struckAt(text, line, to)) {
      part = part.stripTrailing();
      part = part.substring(0, part.length() - (escaped(part, part.length()) ? 1 : 0));
      boolean justOpened = part.endsWith(STRIKE) && !escaped(part, part.length() - 2);
      part = justOpened ? part.substring(0, part.length() - 2) : part + STRIKE;
    }
    return part;
  }

  private static boolean splitsStrike(String text, int line, int at) {
    return text.startsWith("~", at) && tildes(text, line, at) % 2 == 1;
  }

  /** Whether the Markdown line that starts at {@code line} is struck at the index. */
  public static boolean struckAt(String text, int line, int at) {
    return tildes(text, line, at) % 4 >= 2;
  }

  private static int tildes(String text, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i += text.charAt(i) == '\\' ? 2 : 1) {
      count += text.charAt(i) == '~' ? 1 : 0;
    }
    return count;
  }

  private static boolean escaped(String text, int at) {
    int backslashes = 0;
    while (at - backslashes > 0 && text.charAt(at - backslashes - 1) == '\\') {
      backslashes++;
    }
    return backslashes % 2 == 1;
  }

  private static String text(Document document) {
    return Objects.requireNonNullElse(document.text(), "");
  }
}
