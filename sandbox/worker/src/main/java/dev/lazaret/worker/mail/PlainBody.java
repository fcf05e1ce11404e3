package dev.lazaret.worker.mail;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.text.PlainText;
import java.util.ArrayList;
import java.util.List;

/** Turns a plain-text body into paragraphs and quotations. */
final class PlainBody {
  private static final String SIGNATURE_LINE = "-- ";

  private PlainBody() {}

  /** Joins the lines that the sender's program wrapped (format=flowed, RFC 3676). */
  static String unflow(String text, boolean deleteSpace) {
    var joined = new StringBuilder();
    int openDepth = -1;
    for (String line : text.lines().toList()) {
      int depth = 0;
      while (line.startsWith(">", depth)) {
        depth++;
      }
      String content = line.substring(line.startsWith(" ", depth) ? depth + 1 : depth);
      boolean signature = content.equals(SIGNATURE_LINE);
      if (depth != openDepth || signature) {
        joined.append('\n').append(">".repeat(depth));
        // A line that was stuffed because it begins with ">" is no quotation.
        joined.append(depth > 0 || content.startsWith(">") ? " " : "");
      }
      boolean flows = content.endsWith(" ") && !signature;
      joined.append(content, 0, content.length() - (flows && deleteSpace ? 1 : 0));
      openDepth = flows ? depth : -1;
    }
    return joined.toString();
  }

  static void add(String text, ReadingBuilder out) {
    List<String> lines = new ArrayList<>();
    boolean inQuote = false;
    for (String line : PlainText.withLineFeeds(text).lines().toList()) {
      boolean quoted = line.startsWith(">");
      String content = line.substring(line.startsWith("> ") ? 2 : quoted ? 1 : 0).stripTrailing();
      if (quoted != inQuote || content.isEmpty()) {
        endParagraph(lines, inQuote, out);
      }
      if (!content.isEmpty()) {
        lines.add(content);
      }
      inQuote = quoted;
    }
    endParagraph(lines, inQuote, out);
  }

  private static void endParagraph(List<String> lines, boolean quoted, ReadingBuilder out) {
    List<Span> spans = List.of(Span.of(String.join("\n", lines)));
    out.add(
        quoted ? new Block.Quote(spans, Place.NOWHERE) : new Block.Paragraph(spans, Place.NOWHERE));
    lines.clear();
  }
}
