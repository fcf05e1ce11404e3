package dev.lazaret.document;

import dev.lazaret.wire.Place;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The line that starts a page or a slide in a document's Markdown, such as {@code [page 7]}. A
 * document cannot write one, because its own brackets are escaped outside code blocks.
 */
public record PageMarker(String unit, int number) {
  private static final Pattern LINE = Pattern.compile("\\[(page|slide) (\\d{1,9})]");

  static Optional<PageMarker> of(Place place) {
    return Optional.ofNullable(place.page())
        .map(page -> new PageMarker("page", page))
        .or(() -> Optional.ofNullable(place.slide()).map(slide -> new PageMarker("slide", slide)));
  }

  /** Reads a whole line, which must stand outside any code block. */
  public static Optional<PageMarker> parse(CharSequence line) {
    Matcher marker = LINE.matcher(line);
    return marker.matches()
        ? Optional.of(new PageMarker(marker.group(1), Integer.parseInt(marker.group(2))))
        : Optional.empty();
  }

  /** Such as "page 7". */
  public String label() {
    return unit + " " + number;
  }

  String line() {
    return "[" + label() + "]";
  }
}
