package dev.lazaret.values;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;

/**
 * A text in lower case, with plain digits, spaces and dashes, and without invisible characters or
 * backslashes. Each character knows where it came from. Look-alike letters stay different.
 */
final class NormalText {
  private static final int TAG_CHARACTERS = 0xE0000;

  private final String original;
  private final String text;
  private int[] origins;

  NormalText(String original) {
    this.original = original;
    origins = new int[original.length()];
    var kept = new StringBuilder(original.length());
    for (int at = 0; at < original.length(); ) {
      int point = original.codePointAt(at);
      int from = kept.length();
      append(point, kept);
      if (kept.length() > origins.length) {
        origins = Arrays.copyOf(origins, 2 * kept.length());
      }
      Arrays.fill(origins, from, kept.length(), at);
      at += Character.charCount(point);
    }
    text = kept.toString();
  }

  private static void append(int point, StringBuilder kept) {
    if (point < 0x80) {
      if (point != '\\') {
        kept.append(Character.toLowerCase((char) point));
      }
    } else if (point >= TAG_CHARACTERS + ' ' && point <= TAG_CHARACTERS + '~') {
      append(point - TAG_CHARACTERS, kept);
    } else if (Character.isSpaceChar(point)) {
      kept.append(' ');
    } else if (point == '\u2212' || Character.getType(point) == Character.DASH_PUNCTUATION) {
      kept.append('-');
    } else if (point == '\u2019') {
      kept.append('\'');
    } else if (Character.isDigit(point)) {
      kept.append((char) ('0' + Character.digit(point, 10)));
    } else if (Character.getType(point) == Character.OTHER_NUMBER) {
      // As digits, the footnote in "120¹" and the half in "3½" would change the number.
      kept.appendCodePoint(point);
    } else if (!Mentions.invisible(point)) {
      kept.append(
          Normalizer.normalize(Character.toString(point), Normalizer.Form.NFKC)
              .toLowerCase(Locale.ROOT));
    }
  }

  String text() {
    return text;
  }

  /** Where the character at this index starts in the original. */
  int start(int index) {
    return origins[index];
  }

  /** Where the character before this index ends in the original. */
  int end(int index) {
    return original.offsetByCodePoints(origins[index - 1], 1);
  }

  String original(int start, int end) {
    return original.substring(start(start), end(end));
  }
}
