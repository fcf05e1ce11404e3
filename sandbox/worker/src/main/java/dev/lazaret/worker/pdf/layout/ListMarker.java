package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The bullet or number that starts a list item.
 *
 * @param length its characters, with the space after it
 */
record ListMarker(@Nullable Integer number, int length) {
  /** Symbol fonts put their bullets in the private use area. */
  private static final String BULLET = "[•◦▪▫■●○‣⁃∙·➢➤►❖◆\\uf0a7\\uf0b7\\uf0d8\\uf076\\uf0fc]";

  private static final Pattern START =
      Pattern.compile("(?:" + BULLET + " ?|[-–*] (?!\\d)|([1-9]\\d?)\\. )(?=\\S)");
  private static final Pattern ALONE =
      Pattern.compile(BULLET + "|[-–*o☐☑☒✓✗]|\\(?(?:\\d{1,2}|[a-zA-Z]|[ivx]{1,4})[.)]");

  static @Nullable ListMarker of(String line) {
    Matcher match = START.matcher(line);
    if (!match.lookingAt()) {
      return null;
    }
    return new ListMarker(
        match.group(1) == null ? null : Integer.valueOf(match.group(1)), match.end());
  }

  static boolean isMarker(String text) {
    return ALONE.matcher(text).matches();
  }

  /** Returns whether a line starts with a check box or a tick, which is part of its statement. */
  static boolean startsWithBox(String line) {
    return "☐☑☒✓✗".indexOf(line.charAt(0)) >= 0;
  }

  List<Span> strip(List<Span> spans) {
    var rest = new ArrayList<Span>();
    int left = length;
    for (Span span : spans) {
      if (left < span.text().length()) {
        rest.add(span.withText(span.text().substring(Math.max(0, left))));
      }
      left -= span.text().length();
    }
    return rest;
  }
}
