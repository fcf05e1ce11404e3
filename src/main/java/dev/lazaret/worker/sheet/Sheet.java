package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.office.Fill;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.Hiding;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sheet of any format, as its reader fills it in. Rows and columns count from 0. */
final class Sheet {
  /**
   * A column's width is given in digits; a digit of the usual font is about this many points wide.
   */
  static final double DIGIT = 5.25;

  private static final Pattern DDE = Pattern.compile("[\\w']\\|.{1,500}!");

  /** Something that a range of cells has. */
  record Over<T>(Area area, T value) {}

  /** A drawing or a comment. */
  record Placed(int row, int column, Flow flow) {}

  final String name;
  final boolean hidden;
  final NavigableMap<Integer, NavigableMap<Integer, SheetCell>> rows = new TreeMap<>();
  final BitSet hiddenRows = new BitSet();
  final BitSet hiddenColumns = new BitSet();
  final List<Area> merges = new ArrayList<>();
  final List<Over<ConditionalFormat>> conditions = new ArrayList<>();
  final List<Over<String>> links = new ArrayList<>();

  /** The fills of shapes over the cells. */
  final List<Over<Fill>> covers = new ArrayList<>();

  /** What a table's style or a background picture paints behind cells. */
  final List<Over<Fill>> grounds = new ArrayList<>();

  final List<Placed> drawings = new ArrayList<>();
  boolean from1904;

  /** Each column has the width of the nearest entry at or before it. */
  private final NavigableMap<Integer, Double> widths = new TreeMap<>(Map.of(0, 8.43 * DIGIT));

  Sheet(String name, boolean hidden) {
    this.name = name;
    this.hidden = hidden;
  }

  void put(int row, int column, SheetCell cell) {
    if (row >= 0 && row < Area.ROWS && column >= 0 && column < Area.COLUMNS) {
      rows.computeIfAbsent(row, key -> new TreeMap<>()).put(column, cell);
    }
  }

  @Nullable SheetCell get(int row, int column) {
    Map<Integer, SheetCell> cells = rows.get(row);
    return cells == null ? null : cells.get(column);
  }

  void sizeRows(int first, int count, double points, boolean hide) {
    if (first >= 0 && first < Area.ROWS) {
      hiddenRows.set(
          first, first + Math.min(count, Area.ROWS), hide || !Legibility.largeEnough(points));
    }
  }

  void sizeColumns(int first, int last, double points, boolean hide) {
    int end = Math.min(last, Area.COLUMNS) + 1;
    if (first >= 0 && first < end) {
      widths.put(end, width(end));
      widths.subMap(first, end).clear();
      widths.put(first, points);
      // Narrower than half a digit, a column looks like a thicker grid line.
      hiddenColumns.set(first, end, hide || points < DIGIT / 2);
    }
  }

  double width(int column) {
    return Objects.requireNonNull(widths.floorEntry(column)).getValue();
  }

  /** Whether every row, or every column, of the area is hidden. */
  @Nullable Hiding hiding(Area area) {
    if (hidden) {
      return new Hiding(RemovalRule.HIDDEN_SHEET, name);
    }
    if (allSet(hiddenRows, area.top(), area.bottom())) {
      return new Hiding(RemovalRule.HIDDEN_ROW, "a hidden or flattened row");
    }
    return Hiding.when(
        allSet(hiddenColumns, area.left(), area.right()),
        RemovalRule.HIDDEN_COLUMN,
        "a hidden or narrowed column");
  }

  private static boolean allSet(BitSet bits, int first, int last) {
    return first >= 0 && bits.get(first) && (first == last || bits.nextClearBit(first) > last);
  }

  /** Reports a formula that would start a program or call a server. Its stored result stays. */
  void checkFormula(int row, int column, String formula) {
    boolean dde =
        formula.indexOf('|') >= 0 && DDE.matcher(formula.replaceAll("\"[^\"]*\"", "")).find();
    if (dde || formula.contains("WEBSERVICE(") || formula.startsWith("of:=DDE(")) {
      RemovalRule rule =
          formula.contains("WEBSERVICE(") ? RemovalRule.EXTERNAL_REFERENCE : RemovalRule.DDE;
      drawings.add(new Placed(row, column, new Flow.Omitted(rule, formula, "a cell's formula")));
    }
  }

  /**
   * Adds a header or footer in Excel's codes. It shows only in print, so it counts as collapsed.
   */
  void printMargin(String codes) {
    String text =
        codes.replaceAll("&(\"[^\"]*\"|K\\w{6}|\\d+|[A-Z])", " ").replace("&&", "&").strip();
    if (!hidden && !text.matches("(?i)(page|of|[\\s\\p{Punct}])*+")) {
      drawings.add(new Placed(0, 0, new Flow.Aside(Extra.COLLAPSED, text)));
    }
  }

  /** Adds a drawing or a comment, which is hidden if its cells are. */
  void draw(Area area, Flow content) {
    drawings.add(new Placed(area.top(), area.left(), Flow.hidden(hiding(area), List.of(content))));
  }
}
