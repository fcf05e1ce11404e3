package dev.lazaret.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run of text. A block's spans, joined with nothing between them, are its exact text.
 *
 * @param link the target as an absolute URL where the document has a base; the host judges it
 * @param box where it is drawn, in formats that have positions
 * @param style whether it is raised, lowered or struck; JSON leaves a plain style out
 */
public record Span(
    String text,
    @Nullable String link,
    @Nullable Box box,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = PlainFilter.class)
        SpanStyle style) {
  public Span {
    style = Objects.requireNonNullElse(style, SpanStyle.PLAIN);
  }

  public Span(String text, @Nullable String link, @Nullable Box box) {
    this(text, link, box, SpanStyle.PLAIN);
  }

  /** Jackson leaves out a value that equals its filter. */
  record PlainFilter() {
    @Override
    public boolean equals(@Nullable Object other) {
      return other == SpanStyle.PLAIN || other instanceof PlainFilter;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  public static Span of(String text) {
    return new Span(text, null, null);
  }

  public Span withText(String newText) {
    return new Span(newText, link, box, style);
  }

  public Span withLink(@Nullable String newLink) {
    return new Span(text, newLink, box, style);
  }

  public Span withStyle(SpanStyle newStyle) {
    return new Span(text, link, box, newStyle);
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
