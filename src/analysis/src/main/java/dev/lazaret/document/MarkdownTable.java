package dev.lazaret.document;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes a table. Markdown cannot merge cells, so a merged cell's text stands in its first place
 * and the others are empty: a repeated amount would be counted twice.
 */
final class MarkdownTable {
  /**
   * Merged cells may add this many empty cells for each real one, so they cannot inflate the text.
   */
  private static final int PADDING_PER_CELL = 50;

  private MarkdownTable() {}

  /** A row as one string, since a string for each of a million cells would fill the heap. */
  private record Line(String text, int width, boolean blank) {
    static Line of(List<String> row) {
      var text = new StringBuilder("|");
      row.forEach(cell -> text.append(cell.isEmpty() ? "" : " ").append(cell).append(" |"));
      return new Line(text.toString(), row.size(), row.stream().allMatch(String::isEmpty));
    }
  }

  static String write(Block.Table table, Function<Cell, String> cellText) {
    List<Line> rows = grid(table, cellText);
    if (rows.stream().allMatch(Line::blank)) {
      return "";
    }
    // Markdown has no table without a header, so that one gets an empty header.
    Line header = TableHeader.isFirstRow(table) ? rows.remove(0) : Line.of(List.of());
    rows.removeIf(Line::blank);
    int width = Math.max(header.width(), rows.stream().mapToInt(Line::width).max().orElse(0));
    List<String> lines = new ArrayList<>();
    lines.add(header.text() + " |".repeat(width - header.width()));
    lines.add("|" + " --- |".repeat(width));
    for (Line row : rows) {
      lines.add(row.text().concat(" |".repeat(Math.min(width - row.width(), PADDING_PER_CELL))));
    }
    return String.join("\n", lines);
  }

  private static List<Line> grid(Block.Table table, Function<Cell, String> cellText) {
    long padding = PADDING_PER_CELL * (20L + table.rows().stream().mapToLong(List::size).sum());
    Map<Integer, Integer> coveredUntilRow = new HashMap<>();
    List<Line> rows = new ArrayList<>();
    for (List<Cell> cells : table.rows()) {
      List<String> row = new ArrayList<>();
      for (Cell cell : cells) {
        while (padding > 0 && coveredUntilRow.getOrDefault(row.size(), 0) > rows.size()) {
          row.add("");
          padding--;
        }
        int columns = (int) Math.max(1, Math.min(cell.columns(), padding));
        padding -= columns - 1;
        for (int column = 0; column < columns; column++) {
          if (cell.rows() > 1) {
            coveredUntilRow.put(row.size(), rows.size() + cell.rows());
          }
          row.add(column == 0 ? cellText.apply(cell) : "");
        }
      }
      rows.add(Line.of(row));
    }
    return rows;
  }
}
