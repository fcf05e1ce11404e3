package dev.lazaret.values;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Looks values up in one text, in any ordinary spelling. Safe for many threads. */
public final class TextSearch {
  /** A window takes up to 20 bytes for each character. */
  public static final int WINDOW = 1 << 18;

  /** This is wider than any value but a very long URL. */
  private static final int OVERLAP = 4_096;

  private final String text;
  private final boolean keep;
  private final Map<Integer, SearchWindow> windows = new ConcurrentHashMap<>();

  /** With {@code keep}, each window is prepared once. Without, only one is in memory at a time. */
  public TextSearch(String text, boolean keep) {
    this.text = text;
    this.keep = keep;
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
      Function<Integer, SearchWindow> prepare = from -> new SearchWindow(text.substring(from, end));
      SearchWindow window = keep ? windows.computeIfAbsent(start, prepare) : prepare.apply(start);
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
}
