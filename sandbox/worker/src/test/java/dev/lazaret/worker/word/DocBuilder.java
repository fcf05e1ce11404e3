package dev.lazaret.worker.word;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Writes a small Word 97 file. Properties are given in hex, as MS-DOC lays them out. */
public final class DocBuilder {
  private static final int PAGE = 512;
  private static final int TEXT_START = 2048;

  private record Stretch(int start, int end, byte[] properties) {}

  private final StringBuilder text = new StringBuilder();
  private final List<Stretch> runs = new ArrayList<>();
  private final List<Stretch> paragraphs = new ArrayList<>();
  private final Map<Integer, byte[]> tables = new TreeMap<>();
  private final int[] sectionLengths = new int[8];
  private final ByteBuffer styles =
      buffer(2048).putShort((short) 18).putShort((short) 0).putShort((short) 10).position(20);
  private short styleCount;
  private int flags = 0x1200;

  public DocBuilder() {
    style("Normal", 0xfff, "");
  }

  static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** Adds a paragraph style with those character properties. Styles are numbered from 0. */
  DocBuilder style(String name, int base, String properties) {
    byte[] run = hex(properties);
    int size = 20 + 2 * name.length() + run.length + run.length % 2;
    int end = styles.position() + 2 + size;
    styles
        .putShort((short) size)
        .putShort(styleCount)
        .putShort((short) (base << 4 | 1))
        .putShort((short) 2)
        .putInt(0)
        .putShort((short) name.length())
        .put((name + "\0").getBytes(StandardCharsets.UTF_16LE))
        .putShort((short) 2)
        .putShort(styleCount)
        .putShort((short) run.length)
        .put(run)
        .position(end)
        .putShort(2, ++styleCount);
    return this;
  }

  DocBuilder run(String content, String properties) {
    runs.add(new Stretch(text.length(), text.length() + content.length(), hex(properties)));
    text.append(content);
    return this;
  }

  /** Ends a paragraph with that mark. */
  DocBuilder end(char mark, int style, String properties) {
    int start = paragraphs.isEmpty() ? 0 : paragraphs.get(paragraphs.size() - 1).end();
    run(String.valueOf(mark), "");
    paragraphs.add(new Stretch(start, text.length(), hex("%02x00".formatted(style) + properties)));
    return this;
  }

  public DocBuilder paragraph(String content) {
    return run(content, "").end('\r', 0, "");
  }

  /** Gives the text since the last section to that one. */
  DocBuilder close(DocFile.Section section) {
    sectionLengths[section.ordinal()] = text.length() - Arrays.stream(sectionLengths).sum();
    return this;
  }

  /** Adds the table with that number: positions, and then its entries. */
  DocBuilder table(int number, byte[] entries, int... positions) {
    ByteBuffer table = buffer(4 * positions.length + entries.length);
    Arrays.stream(positions).forEach(table::putInt);
    tables.put(number, table.put(entries).array());
    return this;
  }

  DocBuilder encrypted() {
    flags |= 0x0100;
    return this;
  }

  public byte[] bytes(String... folders) throws IOException {
    if (sectionLengths[0] == 0) {
      close(DocFile.Section.BODY);
    }
    int firstPage = (TEXT_START + 2 * text.length()) / PAGE + 1;
    ByteBuffer main = buffer((firstPage + runs.size() + paragraphs.size()) * PAGE);
    main.putShort((short) 0xa5ec)
        .putShort((short) 0xc1)
        .putShort(10, (short) flags)
        .putShort(12, (short) 0xbf)
        .putShort(32, (short) 14)
        .putShort(62, (short) 22)
        .putShort(152, (short) 93)
        .put(TEXT_START, text.toString().getBytes(StandardCharsets.UTF_16LE));
    for (int i = 0; i < sectionLengths.length; i++) {
      main.putInt(76 + 4 * i, sectionLengths[i]);
    }
    pages(main, 12, runs, firstPage);
    pages(main, 13, paragraphs, firstPage + runs.size());
    table(1, Arrays.copyOf(styles.array(), styles.position()));
    table(6, hex("0000 ffffffff 0000 ffffffff"), 0, sectionLengths[0]);
    table(15, new byte[4]);
    table(31, new byte[600]);
    table(
        33,
        buffer(21)
            .put((byte) 2)
            .putInt(16)
            .putInt(0)
            .putInt(text.length())
            .putShort((short) 0)
            .putInt(TEXT_START)
            .array());
    var stream = new ByteArrayOutputStream();
    stream.writeBytes(new byte[16]);
    tables.forEach(
        (number, table) -> {
          main.putInt(154 + 8 * number, stream.size()).putInt(158 + 8 * number, table.length);
          stream.writeBytes(table);
        });
    var file = new ByteArrayOutputStream();
    try (var container = new POIFSFileSystem()) {
      container.createDocument(new ByteArrayInputStream(main.array()), "WordDocument");
      container.createDocument(new ByteArrayInputStream(stream.toByteArray()), "1Table");
      for (String folder : folders) {
        container.createDirectory(folder).createDirectory("content");
      }
      container.writeFilesystem(file);
    }
    return file.toByteArray();
  }

  /** Gives each stretch a page of its own, and lists the pages in the table with that number. */
  private void pages(ByteBuffer main, int number, List<Stretch> stretches, int firstPage) {
    ByteBuffer index = buffer(8 * stretches.size() + 4);
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      int at = (firstPage + i) * PAGE;
      int length = stretch.properties().length;
      main.position(at)
          .putInt(TEXT_START + 2 * stretch.start())
          .putInt(TEXT_START + 2 * stretch.end())
          .put((byte) 16)
          .put(at + PAGE - 1, (byte) 1)
          .position(at + 32);
      if (number == 13 && length % 2 == 0) {
        main.put((byte) 0);
      }
      main.put((byte) (number == 13 ? (length + 1) / 2 : length)).put(stretch.properties());
      index
          .putInt(4 * i, TEXT_START + 2 * stretch.start())
          .putInt(4 * i + 4, TEXT_START + 2 * stretch.end())
          .putInt(4 * (stretches.size() + 1 + i), firstPage + i);
    }
    table(number, index.array());
  }
}
