package dev.lazaret.worker.text;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads separated values as a table, whatever the separator. */
final class CsvTable {
  /** A cell costs the host about 150 bytes; a larger file is delivered as its plain text. */
  private static final int MAX_CELLS = 200_000;

  private static final int SAMPLE_ROWS = 200;

  /** These are in order of preference. A comma is the likeliest to stand inside a value. */
  private static final String SEPARATORS = "\t;|,";

  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?i)\"?sep=([^\"\\n])\"?[,;\\t]*\\n");

  /** A formula such as {@code =cmd|'...'!A1}, with which a spreadsheet starts a program. */
  private static final Pattern DDE =
      Pattern.compile("(?s)[=+@-][^|]{0,200}\\|\\s*'.{0,1000}'\\s*!");

  private CsvTable() {}

  static void read(String source, ReadingBuilder out) throws IOException {
    String text = PlainText.withLineFeeds(source).replaceFirst("[\\x00\\x1a]{1,4096}\\z", "");
    Matcher declared = SEPARATOR_LINE.matcher(text);
    boolean isDeclared = declared.lookingAt();
    text = isDeclared ? text.substring(declared.end()) : text;
    char separator = isDeclared ? declared.group(1).charAt(0) : separator(text);
    List<List<String>> rows = new ArrayList<>();
    int width = 0;
    try (CSVParser parser = CSVParser.parse(text, format(separator))) {
      for (CSVRecord record : parser) {
        List<String> row = withoutEmptyEnd(record.toList());
        width = Math.max(width, row.size());
        if (!row.isEmpty()) {
          rows.add(row);
        }
        if ((long) width * rows.size() > MAX_CELLS) {
          PlainText.add(text, out);
          return;
        }
      }
    }
    add(rows, width, out);
  }

  private static void add(List<List<String>> rows, int width, ReadingBuilder out) {
    // Lines of one value above the first full row are a title.
    int header = 0;
    while (width > 1 && rows.get(header).size() == 1) {
      out.add(Block.paragraph(inert(rows.get(header), header, 0, out), Place.NOWHERE));
      header++;
    }
    List<List<Cell>> table = new ArrayList<>();
    for (int index = header; index < rows.size(); index++) {
      int row = index;
      table.add(
          IntStream.range(0, width)
              .mapToObj(column -> Cell.of(inert(rows.get(row), row, column, out)))
              .toList());
    }
    if (!table.isEmpty()) {
      out.add(new Block.Table(table, Place.NOWHERE));
    }
  }

  private static String inert(List<String> values, int row, int column, ReadingBuilder out) {
    String value = column < values.size() ? values.get(column) : "";
    if (DDE.matcher(value).lookingAt()) {
      out.remove(RemovalRule.DDE, Place.NOWHERE.inCell(row + 1, column + 1), value, "formula");
      return "";
    }
    return value;
  }

  private static List<String> withoutEmptyEnd(List<String> values) {
    int size = values.size();
    while (size > 0 && values.get(size - 1).isBlank()) {
      size--;
    }
    return values.subList(0, size);
  }

  /** Returns the separator that gives the most rows one and the same number of values. */
  private static char separator(String text) throws IOException {
    String sample = text.substring(0, Math.min(text.length(), PlainText.PIECE));
    char best = ',';
    long mostRows = 0;
    for (char candidate : SEPARATORS.toCharArray()) {
      try (CSVParser parser = CSVParser.parse(sample, format(candidate))) {
        Map<Integer, Long> rowsByWidth =
            parser.stream()
                .limit(SAMPLE_ROWS)
                .filter(record -> record.size() > 1)
                .collect(Collectors.groupingBy(CSVRecord::size, Collectors.counting()));
        long rows = rowsByWidth.values().stream().max(Long::compare).orElse(0L);
        if (rows > mostRows) {
          best = candidate;
          mostRows = rows;
        }
      }
    }
    return best;
  }

  private static CSVFormat format(char separator) {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .setTrailingData(true)
        .setLenientEof(true)
        .get();
  }
}
