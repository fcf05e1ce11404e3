package dev.lazaret.search;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dev.lazaret.document.Document;
import java.util.function.Consumer;

/** Cuts a text into passages between sentences or rows. None crosses a page or a heading. */
final class PassageSplitter {
  /** About 130 tokens of English: a paragraph, or a few rows of a table. */
  private static final int TARGET = 520;

  /** A longer sentence or row is cut at a space. */
  private static final int LONGEST = 2 * TARGET;

  /**
   * A passage. Its offsets count code points.
   *
   * @param heading the heading above it, unless the passage starts with that
   * @param tableHeader the header of the table in which it starts, unless it holds that itself
   */
  record Chunk(int start, int end, String text, String heading, String tableHeader) {}

  private final Consumer<Chunk> chunks;
  private final BreakIterator sentences = BreakIterator.getSentenceInstance(ULocale.ROOT);
  private final StringBuilder text = new StringBuilder();
  private int start;
  private int end;
  private int lineEnd;
  private String heading = "";
  private String tableHeader = "";
  private String headingAbove = "";
  private String headerAbove = "";

  private PassageSplitter(Consumer<Chunk> chunks) {
    this.chunks = chunks;
  }

  static void split(Document document, Consumer<Chunk> chunks) {
    var splitter = new PassageSplitter(chunks);
    DeliveredLines.read(document, splitter::add);
    splitter.flush();
  }

  private void add(DeliveredLines.Line line) {
    boolean row = line.kind() == DeliveredLines.Kind.TABLE_ROW;
    if (!row || line.offset() != lineEnd + 1) {
      tableHeader = "";
    }
    lineEnd = line.offset() + line.text().codePointCount(0, line.text().length());
    if (line.kind() == DeliveredLines.Kind.PAGE_MARKER) {
      flush();
      return;
    }
    boolean isHeading = line.kind() == DeliveredLines.Kind.HEADING;
    if (isHeading) {
      flush();
      heading = "";
    }
    addLine(line);
    text.append(text.isEmpty() ? "" : "\n");
    if (isHeading && line.text().length() <= TARGET) {
      heading = line.text();
    } else if (row && tableHeader.isEmpty()) {
      tableHeader = line.text().length() <= LONGEST ? line.text() : "|";
    }
  }

  private void addLine(DeliveredLines.Line line) {
    String whole = line.text();
    if (whole.length() <= (line.kind() == DeliveredLines.Kind.TABLE_ROW ? LONGEST : TARGET)) {
      append(whole, line.offset());
      return;
    }
    sentences.setText(whole);
    int offset = line.offset();
    for (int from = 0, stop = 0; from < whole.length(); from += pieceLength(whole, from, stop)) {
      stop = from < stop ? stop : sentences.following(from);
      append(whole.substring(from, from + pieceLength(whole, from, stop)), offset);
      offset = end;
    }
  }

  private int pieceLength(String line, int from, int sentenceEnd) {
    if (sentenceEnd - from <= LONGEST) {
      return sentenceEnd - from;
    }
    int limit = from + TARGET - (Character.isLowSurrogate(line.charAt(from + TARGET)) ? 1 : 0);
    int space = line.substring(from, limit).lastIndexOf(' ');
    return space > TARGET / 2 ? space + 1 : limit - from;
  }

  private void append(String piece, int offset) {
    // A short start, such as a heading or a label, stays with what follows it.
    if (text.length() > TARGET / 4 && text.length() + piece.length() > TARGET) {
      flush();
    }
    if (text.isEmpty()) {
      start = offset;
      headingAbove = heading;
      headerAbove = tableHeader;
    }
    text.append(piece);
    end = offset + piece.codePointCount(0, piece.length());
  }

  private void flush() {
    if (!text.isEmpty()) {
      chunks.accept(new Chunk(start, end, text.toString(), headingAbove, headerAbove));
      text.setLength(0);
    }
  }
}
