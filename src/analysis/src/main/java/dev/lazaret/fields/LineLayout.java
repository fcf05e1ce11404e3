package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.error.StepDeadline;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.SpanRuns;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lays the blocks of any format out as {@link TextLine}s, so that one search serves them all. */
final class LineLayout {
  /** The nominal widths of a table's column and of a character, in points. */
  private static final float COLUMN = 60;

  private static final float CHARACTER = 5;

  /** A gap below this share of the line's height is a word space. */
  private static final float WORD_SPACE = 0.45f;

  private static final Pattern RUN =
      Pattern.compile("[^\\s\\u00a0]++(?:[ \\u00a0][^\\s\\u00a0]++)*+");
  private static final Pattern RULE = Pattern.compile("[-=_+|:*─━\\s]{3,}");

  private static final Pattern CREDIT_MARK = Pattern.compile("\\(?cr[.)]?");
  private static final Pattern MONEY_END = Pattern.compile("[0-9][.,][0-9]{2} ?\\S{0,3}$");

  private record Placed(String text, Box box, Location location) {}

  private final List<TextLine> lines = new ArrayList<>();
  private final List<Placed> page = new ArrayList<>();
  private final StringBuilder openLine = new StringBuilder();
  private Place pagePlace = Place.NOWHERE;
  private int region;
  private float top;

  private LineLayout() {}

  /**
   * The lines of the blocks.
   *
   * @param tablesByCell whether a table is laid out by its cells even where it has positions
   */
  static List<TextLine> of(List<Block> blocks, boolean tablesByCell) {
    var layout = new LineLayout();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      Location location = Location.of(i, block.place());
      boolean positioned = isPositioned(block) && !(tablesByCell && block instanceof Block.Table);
      if (!positioned || !block.place().equals(layout.pagePlace)) {
        layout.endPage();
      }
      if (positioned) {
        layout.pagePlace = block.place();
        SpanRuns.of(block).forEach(run -> layout.place(run, location));
      } else if (block instanceof Block.Table table) {
        layout.addTable(table, i);
      } else {
        layout.addProse(
            block.text(), location, block instanceof Block.Verbatim && i + 1 < blocks.size());
      }
    }
    layout.endPage();
    return layout.lines;
  }

  static boolean isPositioned(Block block) {
    return block.place().page() != null
        && SpanRuns.of(block).flatMap(List::stream).anyMatch(span -> span.box() != null);
  }

  private void place(List<Span> spans, Location location) {
    for (Span span : spans) {
      Box box = span.box();
      if (box != null && !span.text().isBlank()) {
        page.add(new Placed(span.text().replace('\n', ' ').strip(), box, location));
      }
    }
  }

  private void endPage() {
    if (page.isEmpty()) {
      return;
    }
    region++;
    page.sort(Comparator.comparingDouble(placed -> middle(placed.box())));
    int start = 0;
    for (int i = 1; i <= page.size(); i++) {
      Box first = page.get(start).box();
      if (i == page.size()
          || middle(page.get(i).box()) - middle(first)
              > Math.min(first.height(), page.get(i).box().height()) / 2) {
        addPlaced(new ArrayList<>(page.subList(start, i)), first);
        start = i;
      }
    }
    page.clear();
    region++;
  }

  private void addPlaced(List<Placed> row, Box first) {
    row.sort(Comparator.comparingDouble(placed -> placed.box().x()));
    var pieces = new ArrayList<Piece>();
    for (Placed placed : row) {
      Box box = placed.box();
      Piece piece = Piece.of(placed.text(), box.x(), box.right(), placed.location());
      Piece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
      float gap = last == null ? Float.MAX_VALUE : (box.x() - last.right()) / box.height();
      if (last != null && Math.abs(gap) < WORD_SPACE) {
        String joined = last.text() + (Math.abs(gap) < WORD_SPACE / 4 ? "" : " ") + piece.text();
        pieces.set(pieces.size() - 1, Piece.of(joined, last.left(), box.right(), last.location()));
      } else {
        pieces.add(piece);
      }
    }
    lines.add(
        new TextLine(
            region, first.y(), Math.max(1, first.height()), false, withCreditMarks(pieces)));
  }

  /** A CR in a column of its own belongs to the amount before it. */
  private static List<Piece> withCreditMarks(List<Piece> row) {
    var pieces = new ArrayList<Piece>(row.size());
    for (Piece piece : row) {
      int last = pieces.size() - 1;
      if (last >= 0
          && CREDIT_MARK.matcher(piece.folded()).matches()
          && MONEY_END.matcher(pieces.get(last).folded()).find()) {
        Piece amount = pieces.get(last);
        pieces.set(
            last,
            Piece.of(amount.text() + " CR", amount.left(), amount.right(), amount.location()));
      } else {
        pieces.add(piece);
      }
    }
    return pieces;
  }

  private static float middle(Box box) {
    return box.y() + box.height() / 2;
  }

  private void addTable(Block.Table table, int block) {
    region++;
    Map<Integer, Integer> coveredUntilRow = new HashMap<>();
    for (int row = 0; row < table.rows().size(); row++) {
      var rowLines = new ArrayList<List<Piece>>();
      int column = 0;
      for (Cell cell : table.rows().get(row)) {
        while (coveredUntilRow.getOrDefault(column, 0) > row) {
          column++;
        }
        Location location = Location.of(block, inCell(table.place(), row, column));
        List<String> texts =
            cell.text().lines().map(String::strip).filter(text -> !text.isEmpty()).toList();
        for (int i = 0; i < texts.size(); i++) {
          if (i == rowLines.size()) {
            rowLines.add(new ArrayList<>());
          }
          float right = (column + cell.columns()) * COLUMN - 1;
          rowLines.get(i).add(Piece.of(texts.get(i), column * COLUMN, right, location));
        }
        for (int i = 0; cell.rows() > 1 && i < cell.columns(); i++) {
          coveredUntilRow.put(column + i, row + cell.rows());
        }
        column += cell.columns();
      }
      for (int i = 0; i < rowLines.size(); i++) {
        add(rowLines.get(i), i > 0);
      }
      top += rowLines.isEmpty() ? TextLine.HEIGHT : 0;
    }
    region++;
  }

  /** A table's own place, where it has a row and column, is that of its first cell. */
  private static Place inCell(Place table, int row, int column) {
    Integer firstRow = table.row();
    Integer firstColumn = table.column();
    return table.inCell(
        row + (firstRow == null ? 1 : firstRow), column + (firstColumn == null ? 1 : firstColumn));
  }

  private void addProse(String text, Location location, boolean goesOn) {
    String[] texts = (openLine + text).split("\n", -1);
    openLine.setLength(0);
    for (int i = 0; i < texts.length; i++) {
      if (goesOn && i == texts.length - 1) {
        openLine.append(texts[i]);
      } else if (texts[i].isBlank()) {
        top += TextLine.HEIGHT;
      } else if (!RULE.matcher(texts[i]).matches()) {
        add(split(texts[i], location), false);
      }
    }
  }

  /** Tabs and bars part cells. Without them, columns are lined up with spaces. */
  private static List<Piece> split(String text, Location location) {
    var pieces = new ArrayList<Piece>();
    String[] cells = text.split("[\t|│]", -1);
    for (int i = 0; i < cells.length; i++) {
      Matcher run = RUN.matcher(cells[i]);
      while (run.find()) {
        pieces.add(
            cells.length > 1
                ? Piece.of(run.group(), i * COLUMN, (i + 1) * COLUMN - 1, location)
                : Piece.of(run.group(), run.start() * CHARACTER, run.end() * CHARACTER, location));
      }
    }
    return pieces;
  }

  private void add(List<Piece> pieces, boolean continued) {
    StepDeadline.check();
    if (!pieces.isEmpty()) {
      lines.add(new TextLine(region, top, TextLine.HEIGHT, continued, withCreditMarks(pieces)));
    }
    top += TextLine.HEIGHT;
  }
}
