package dev.lazaret.document;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import java.util.List;
import java.util.regex.Pattern;

/** Decides whether a table's first row names its columns, or is data like the rows below it. */
final class TableHeader {
  private static final Pattern DATE = Pattern.compile("\\d{1,4}([-./])\\d{1,2}\\1\\d{2,4}");
  private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");
  private static final Pattern AMOUNT =
      Pattern.compile(
          "[-+−(]?(?:\\p{Sc}|[A-Z]{3}\\h)?\\h?-?\\d[\\d.,'\\h]{0,20}(?:[%\\p{Sc})]|\\h\\p{L}{1,3})?");

  /** So many rows are enough to tell what a column holds. */
  private static final int SAMPLE = 20;

  private enum Kind {
    EMPTY,
    TEXT,
    YEAR,
    DATE,
    AMOUNT
  }

  private TableHeader() {}

  static boolean isFirstRow(Block.Table table) {
    List<List<Cell>> rows = table.rows();
    if (Boolean.TRUE.equals(table.headed()) || rows.size() < 2 || rows.get(0).isEmpty()) {
      return true;
    }
    List<Cell> first = rows.get(0);
    List<List<Cell>> below =
        rows.stream().skip(1).limit(SAMPLE).filter(row -> row.size() == first.size()).toList();
    // An empty corner has names beside it and below it.
    if (below.isEmpty() || kind(first.get(0)) == Kind.EMPTY) {
      return true;
    }
    if (isLabel(first.get(0)) && isLabel(below.get(0).get(0))) {
      return false;
    }
    boolean names = false;
    boolean continues = false;
    for (int column = 0; column < first.size(); column++) {
      int at = column;
      Kind top = kind(first.get(column));
      List<Kind> kinds =
          below.stream().map(row -> kind(row.get(at))).filter(kind -> kind != Kind.EMPTY).toList();
      boolean figure = top == Kind.DATE || top == Kind.AMOUNT;
      continues |= figure && kinds.contains(top);
      names |=
          !figure
              && top != Kind.EMPTY
              && !kinds.isEmpty()
              && !kinds.contains(Kind.TEXT)
              && !kinds.contains(top);
    }
    // Two columns that the author did not head are labels and their values.
    if (table.headed() != null && (first.size() == 2 || !names)) {
      return names && below.size() > 2;
    }
    return names || !continues;
  }

  private static boolean isLabel(Cell cell) {
    String text = cell.text().strip();
    return text.endsWith(":") || text.endsWith("：");
  }

  private static Kind kind(Cell cell) {
    String text = cell.text().strip();
    if (text.isEmpty()) {
      return Kind.EMPTY;
    } else if (YEAR.matcher(text).matches()) {
      return Kind.YEAR;
    } else if (DATE.matcher(text).matches()) {
      return Kind.DATE;
    }
    return AMOUNT.matcher(text).matches() ? Kind.AMOUNT : Kind.TEXT;
  }
}
