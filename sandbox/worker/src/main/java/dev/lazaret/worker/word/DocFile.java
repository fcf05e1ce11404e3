package dev.lazaret.worker.word;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.util.LittleEndian;

/** The text of a Word 97 file, and the tables that say where each of its parts lies. */
final class DocFile {
  /** The parts of the text, in the order in which they are stored. */
  enum Section {
    BODY,
    FOOTNOTES,
    MARGINS,
    MACROS,
    COMMENTS,
    ENDNOTES,
    BOXES,
    MARGIN_BOXES
  }

  /** A table, by its number in the file information block and the size of its entries. */
  enum Index {
    FOOTNOTE_MARKS(2, 2),
    FOOTNOTES(3, 0),
    COMMENT_MARKS(4, 30),
    COMMENTS(5, 0),
    MARGINS(11, 0),
    SETTINGS(31, 0),
    ANCHORS(40, 26),
    MARGIN_ANCHORS(41, 26),
    ENDNOTE_MARKS(46, 2),
    ENDNOTES(47, 0),
    DRAWINGS(50, 0),
    BOXES(56, 22),
    MARGIN_BOXES(58, 22);

    private final int number;
    private final int entrySize;

    Index(int number, int entrySize) {
      this.number = number;
      this.entrySize = entrySize;
    }
  }

  /** A stretch of the text, with what its table says of it. */
  record Entry(int start, int end, ByteBuffer data) {}

  private static final int SECTION_LENGTHS = 76;
  private static final int INDEXES = 154;

  final HWPFDocument word;
  final String text;

  DocFile(HWPFDocument word) {
    this.word = word;
    text = word.getText().toString();
  }

  int start(Section section) {
    long start = 0;
    for (Section before : EnumSet.range(Section.BODY, section)) {
      start += before == section ? 0 : length(before);
    }
    return (int) Math.min(start, text.length());
  }

  int end(Section section) {
    return (int) Math.min(start(section) + length(section), text.length());
  }

  private long length(Section section) {
    return LittleEndian.getUInt(word.getMainStream(), SECTION_LENGTHS + 4 * section.ordinal());
  }

  byte[] bytes(Index index) {
    byte[] table = word.getTableStream();
    long start =
        Math.min(
            table.length, LittleEndian.getUInt(word.getMainStream(), INDEXES + 8 * index.number));
    long length = LittleEndian.getUInt(word.getMainStream(), INDEXES + 8 * index.number + 4);
    return Arrays.copyOfRange(table, (int) start, (int) Math.min(table.length, start + length));
  }

  /** Returns the entries of a table whose positions count from the start of that section. */
  List<Entry> entries(Index index, Section section) {
    byte[] table = bytes(index);
    int count = (table.length - 4) / (4 + index.entrySize);
    int start = start(section);
    int end = end(section);
    IntUnaryOperator position =
        i -> (int) Math.min(end, start + LittleEndian.getUInt(table, 4 * i));
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Entry(
                    position.applyAsInt(i),
                    position.applyAsInt(i + 1),
                    ByteBuffer.wrap(table, 4 * (count + 1) + i * index.entrySize, index.entrySize)
                        .slice()
                        .order(ByteOrder.LITTLE_ENDIAN)))
        .toList();
  }

  /**
   * Returns the data stream from that offset on, where pictures, form fields and long properties
   * are.
   */
  ByteBuffer data(int offset) {
    byte[] data = word.getDataStream();
    return ByteBuffer.wrap(data)
        .position(offset < 0 ? data.length : Math.min(offset, data.length))
        .slice()
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the text of a stretch, whatever its formatting. */
  String words(Entry entry) {
    return text.substring(entry.start(), Math.max(entry.start(), entry.end()))
        .replaceAll("[\\r\\x07\\x0b]", "\n")
        .replaceAll("[\\x00-\\x08\\x0c-\\x1f]", "")
        .strip();
  }
}
