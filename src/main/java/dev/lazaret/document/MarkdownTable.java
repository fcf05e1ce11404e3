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
  /** Past this many empty places for each real cell, merging only serves to inflate the text. */
  private static final int PADDING_PER_CELL = 50;

  private MarkdownTable() {}

  static String write(Block.Table table, Function<Cell, String> cellText) {
    List<List<String>> rows = grid(table, cellText);
    rows.removeIf(row -> row.stream().allMatch(String::isEmpty) && row != rows.get(0));
    if (rows.stream().flatMap(List::stream).allMatch(String::isEmpty)) {
      return "";
    }
    int width = rows.stream().mapToInt(List::size).max().orElseThrow();
    var out = new StringBuilder();
    line(out, rows.get(0)).append(" |".repeat(width - rows.get(0).size()));
    out.append("\n|").append(" --- |".repeat(width));
    for (List<String> row : rows.subList(1, rows.size())) {
      line(out.append('\n'), row)
          .append(" |".repeat(Math.min(width - row.size(), PADDING_PER_CELL)));
    }
    return out.toString();
  }

  private static StringBuilder line(StringBuilder out, List<String> row) {
    out.append('|');
    row.forEach(text -> out.append(text.isEmpty() ? " |" : " " + text + " |"));
    return out;
  }

  private static List<List<String>> grid(Block.Table table, Function<Cell, String> cellText) {
    long padding = PADDING_PER_CELL * (20L + table.rows().stream().mapToLong(List::size).sum());
    Map<Integer, Integer> coveredUntilRow = new HashMap<>();
    List<List<String>> rows = new ArrayList<>();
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
      rows.add(row);
    }
    return rows;
  }
}
