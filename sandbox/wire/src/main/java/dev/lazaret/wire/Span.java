package dev.lazaret.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of text. A block's spans, joined with nothing between them, are its exact text.
 *
 * @param link the target as an absolute URL where the document has a base; the host judges it
 * @param box where it is drawn, in formats that have positions
 */
public record Span(String text, @Nullable String link, @Nullable Box box) {
  public static Span of(String text) {
    return new Span(text, null, null);
  }

  public Span withText(String newText) {
    return new Span(newText, link, box);
  }

  public static String join(List<Span> spans) {
    if (spans.size() == 1) {
      return spans.get(0).text();
    }
    var joined = new StringBuilder();
    spans.forEach(span -> joined.append(span.text()));
    return joined.toString();
  }
}
