package dev.lazaret.values;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks values up in one text, in any ordinary spelling. A short text is prepared once. A long one
 * is searched in windows that are not kept. Safe for many threads.
 */
public final class TextSearch {
  /** A window takes about twelve bytes for each character. */
  public static final int WINDOW = 1 << 18;

  /** This is wider than any value but a very long URL. */
  private static final int OVERLAP = 4_096;

  private final String text;
  private @Nullable SearchWindow only;

  public TextSearch(String text) {
    this.text = text;
  }

  public int length() {
    return text.length();
  }

  /** The first offset of each of the values that the text holds. */
  public Map<FoundValue, Integer> find(Collection<FoundValue> values) {
    Map<FoundValue, Integer> offsets = new HashMap<>();
    int start = 0;
    while (start < text.length() && offsets.size() < values.size()) {
      int end = text.length() - start <= WINDOW ? text.length() : between(start + WINDOW);
      SearchWindow window =
          text.length() <= WINDOW ? only() : new SearchWindow(text.substring(start, end));
      for (FoundValue value : values) {
        int offset = offsets.containsKey(value) ? -1 : window.find(value);
        if (offset >= 0) {
          offsets.put(value, start + offset);
        }
      }
      start = end == text.length() ? end : between(end - OVERLAP);
    }
    return offsets;
  }

  /** The last break between words before an offset, so that a window holds no half of a value. */
  private int between(int offset) {
    for (int at = offset; at > offset - OVERLAP; at--) {
      if (text.charAt(at) <= ' ') {
        return at;
      }
    }
    return offset;
  }

  private synchronized SearchWindow only() {
    if (only == null) {
      only = new SearchWindow(text);
    }
    return only;
  }
}
