package dev.lazaret.search;

import dev.lazaret.document.Document;
import dev.lazaret.document.PageMarker;
import dev.lazaret.wire.TextFormat;
import java.util.Objects;
import java.util.function.Consumer;

/** Tells the lines of a delivered text apart by the syntax that the host wrote. */
final class DeliveredLines {
  enum Kind {
    PAGE_MARKER,
    HEADING,
    TABLE_ROW,
    OTHER
  }

  /** A line that is not blank, without its line end. The offset counts code points. */
  record Line(Kind kind, String text, int offset) {}

  private DeliveredLines() {}

  static void read(Document document, Consumer<Line> lines) {
    String text = Objects.requireNonNullElse(document.text(), "");
    boolean markdown = document.textFormat() == TextFormat.MARKDOWN;
    String openFence = "";
    int offset = 0;
    for (int start = 0; start < text.length(); ) {
      int end = text.indexOf('\n', start);
      String line = text.substring(start, end < 0 ? text.length() : end);
      if (markdown && line.startsWith("```") && (openFence.isEmpty() || line.equals(openFence))) {
        openFence = openFence.isEmpty() ? line : "";
      } else if (!line.isBlank()) {
        Kind kind = markdown && openFence.isEmpty() ? kind(line) : Kind.OTHER;
        lines.accept(new Line(kind, line, offset));
      }
      offset += line.codePointCount(0, line.length()) + 1;
      start += line.length() + 1;
    }
  }

  private static Kind kind(String line) {
    return switch (line.charAt(0)) {
      case '#' -> Kind.HEADING;
      case '|' -> Kind.TABLE_ROW;
      case '[' -> PageMarker.parse(line).isPresent() ? Kind.PAGE_MARKER : Kind.OTHER;
      default -> Kind.OTHER;
    };
  }
}
