package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sheet of any format, as its reader fills it in. Rows and columns count from 0. */
final class Worksheet {
  /**
   * A column's width is given in digits; a digit of the usual font is about this many points wide.
   */
  static final double DIGIT = 5.25;

  private static final Pattern DDE = Pattern.compile("[\\w']\\|.{1,500}!");

  /** Something that a range of cells has. */
  record Over<T>(CellRange area, T value) {}

  /** A drawing or a comment. */
  record Placed(int row, int column, OfficeContent item) {}

  final String name;
  final boolean hidden;
  final NavigableMap<Integer, NavigableMap<Integer, SheetCell>> rows = new TreeMap<>();
  final BitSet hiddenRows = new BitSet();
  final BitSet hiddenColumns = new BitSet();
  final List<CellRange> merges = new ArrayList<>();
  final List<Over<ConditionalFormat>> conditions = new ArrayList<>();
  final List<Over<String>> links = new ArrayList<>();

  /** The fills of shapes over the cells. */
  final List<Over<OfficeFill>> covers = new ArrayList<>();

  /** What a table's style or a background picture paints behind cells. */
  final List<Over<OfficeFill>> grounds = new ArrayList<>();

  final List<Placed> drawings = new ArrayList<>();
  boolean from1904;

  final RowOrColumnSizes heights = new RowOrColumnSizes(15);
  final RowOrColumnSizes widths = new RowOrColumnSizes(8.43 * DIGIT);

  /** The fills of cells, by the first row of their range. */
  private final NavigableMap<Integer, List<Over<OfficeFill>>> fills = new TreeMap<>();

  Worksheet(String name, boolean hidden) {
    this.name = name;
    this.hidden = hidden;
  }

  void put(int row, int column, SheetCell cell) {
    if (row >= 0 && row < CellRange.ROWS && column >= 0 && column < CellRange.COLUMNS) {
      rows.computeIfAbsent(row, key -> new TreeMap<>()).put(column, cell);
    }
  }

  @Nullable SheetCell get(int row, int column) {
    Map<Integer, SheetCell> cells = rows.get(row);
    return cells == null ? null : cells.get(column);
  }

  void sizeRows(int first, int count, double points, boolean hide) {
    if (first >= 0 && first < CellRange.ROWS && count > 0) {
      int end = first + Math.min(count, CellRange.ROWS);
      heights.size(first, end, hide ? 0 : points);
      hiddenRows.set(first, end, hide || !Legibility.largeEnough(points));
    }
  }

  void sizeColumns(int first, int last, double points, boolean hide) {
    int end = Math.min(last, CellRange.COLUMNS) + 1;
    if (first >= 0 && first < end) {
      widths.size(first, end, hide ? 0 : points);
      // Narrower than half a digit, a column looks like a thicker grid line.
      hiddenColumns.set(first, end, hide || points < DIGIT / 2);
    }
  }

  double width(int column) {
    return widths.sizeOf(column);
  }

  /** Notes the fill of empty cells, on which a text box may lie. */
  void paint(CellRange area, OfficeFill fill) {
    if (fill.equals(OfficeFill.NONE)) {
      return;
    }
    List<Over<OfficeFill>> row = fills.computeIfAbsent(area.top(), key -> new ArrayList<>(1));
    Over<OfficeFill> last = row.isEmpty() ? null : row.get(row.size() - 1);
    if (last != null && last.value().equals(fill) && last.area().right() + 1 == area.left()) {
      row.set(
          row.size() - 1,
          new Over<>(
              new CellRange(area.top(), last.area().left(), area.bottom(), area.right()), fill));
    } else {
      row.add(new Over<>(area, fill));
    }
  }

  OfficeFill fillAt(int row, int column) {
    SheetCell cell = get(row, column);
    if (cell != null) {
      return cell.look().fill();
    }
    Map.Entry<Integer, List<Over<OfficeFill>>> above = fills.floorEntry(row);
    return above == null
        ? OfficeFill.NONE
        : above.getValue().stream()
            .filter(each -> each.area().bottom() >= row && each.area().hasColumn(column))
            .map(Over::value)
            .findFirst()
            .orElse(OfficeFill.NONE);
  }

  /** Returns whether every row, or every column, of the area is hidden. */
  @Nullable HiddenReason hiding(CellRange area) {
    if (hidden) {
      return new HiddenReason(RemovalRule.HIDDEN_SHEET, name);
    }
    if (allSet(hiddenRows, area.top(), area.bottom())) {
      return new HiddenReason(RemovalRule.HIDDEN_ROW, "a hidden or flattened row");
    }
    return HiddenReason.when(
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
      drawings.add(
          new Placed(row, column, new OfficeContent.Omitted(rule, formula, "a cell's formula")));
    }
  }

  /**
   * Adds a header or footer in Excel's codes. It shows only in print, so it counts as collapsed.
   */
  void printMargin(String codes) {
    String text =
        codes.replaceAll("&(\"[^\"]*\"|K\\w{6}|\\d+|[A-Z])", " ").replace("&&", "&").strip();
    if (!hidden && !text.matches("(?i)(page|of|[\\s\\p{Punct}])*+")) {
      drawings.add(new Placed(0, 0, new OfficeContent.Aside(Extra.COLLAPSED, text)));
    }
  }

  /** Adds a drawing or a comment, which is hidden if its cells are. */
  void draw(CellRange area, OfficeContent content) {
    drawings.add(
        new Placed(area.top(), area.left(), OfficeContent.hidden(hiding(area), List.of(content))));
  }

  /** Returns the serial number of a date in ISO 8601; NaN if it is none. */
  double serial(String date) {
    try {
      LocalDateTime zero =
          (from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30)).atStartOfDay();
      LocalDateTime time =
          LocalDateTime.parse(date.contains("T") ? date.replace("Z", "") : date + "T00:00");
      return Duration.between(zero, time).toSeconds() / 86_400.0;
    } catch (DateTimeParseException e) {
      return Double.NaN;
    }
  }
}
