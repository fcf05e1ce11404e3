package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.worker.pdf.layout.Rulings.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds tables by their lines. Where a line between two cells is missing, they are merged. */
final class RuledTables {
  /** A grid with more cells than this is taken for graph paper. */
  private static final int MAX_CELLS = 20_000;

  /** A cell with more lines than this, in a grid of few cells, is a frame around prose. */
  private static final int MAX_LINES_IN_FRAME = 14;

  /** A row of a striped table has no more lines of text than this. */
  private static final int MAX_LINES_IN_STRIPE = 6;

  private record Net(List<Line> level, List<Line> upright) {}

  private record Slot(int row, int column, int rows, int columns, List<LineSegment> segments) {}

  private final Net net;
  private final List<Float> xs;
  private final List<Float> ys;

  private RuledTables(Net net) {
    this.net = net;
    xs = edges(net.upright(), net.level());
    ys = edges(net.level(), net.upright());
  }

  /** Returns the tables, and the segments that stand in none. */
  static List<PageElement> gather(List<LineSegment> segments, Rulings rulings, Place place) {
    var loose = new ArrayList<>(segments);
    var items = new ArrayList<PageElement>();
    List<RuledTables> grids =
        nets(rulings).stream()
            .map(RuledTables::new)
            .sorted(Comparator.comparingDouble(grid -> grid.box().width() * grid.box().height()))
            .toList();
    for (RuledTables grid : grids) {
      PageElement table = grid.table(loose.stream().filter(grid::holds).toList(), place);
      if (table != null) {
        items.add(table);
        loose.removeIf(grid::holds);
      }
    }
    items.addAll(loose);
    return items;
  }

  private static List<Net> nets(Rulings rulings) {
    var level = new ArrayList<>(rulings.level());
    var upright = new ArrayList<>(rulings.upright());
    var nets = new ArrayList<Net>();
    while (!upright.isEmpty()) {
      var net = new Net(new ArrayList<>(), new ArrayList<>());
      net.upright().add(upright.remove(upright.size() - 1));
      int across = 0;
      for (int down = 0; down < net.upright().size(); down++) {
        moveCrossing(net.upright().get(down), level, net.level());
        for (; across < net.level().size(); across++) {
          moveCrossing(net.level().get(across), upright, net.upright());
        }
      }
      if (net.level().size() >= 2) {
        nets.add(net);
      }
    }
    return nets;
  }

  private static void moveCrossing(Line line, List<Line> from, List<Line> to) {
    from.stream().filter(line::crosses).forEach(to::add);
    from.removeIf(line::crosses);
  }

  /**
   * Returns the lines' positions, and the ends of the crossing lines if there is no outer border.
   */
  private static List<Float> edges(List<Line> lines, List<Line> crossing) {
    var edges = new TreeSet<Float>();
    lines.forEach(line -> edges.add(line.at()));
    float from = (float) crossing.stream().mapToDouble(Line::from).min().orElseThrow();
    float to = (float) crossing.stream().mapToDouble(Line::to).max().orElseThrow();
    if (from < edges.first() - 3 * Rulings.TOUCH) {
      edges.add(from);
    }
    if (to > edges.last() + 3 * Rulings.TOUCH) {
      edges.add(to);
    }
    return List.copyOf(edges);
  }

  private Box box() {
    float left = xs.get(0);
    float top = ys.get(0);
    return new Box(left, top, xs.get(xs.size() - 1) - left, ys.get(ys.size() - 1) - top);
  }

  private boolean holds(LineSegment segment) {
    return index(xs, middleX(segment)) >= 0 && index(ys, middleY(segment)) >= 0;
  }

  private @Nullable PageElement table(List<LineSegment> segments, Place place) {
    int rows = ys.size() - 1;
    int columns = xs.size() - 1;
    if (segments.size() < 3 || rows < 2 || columns < 2 || rows * columns > MAX_CELLS) {
      return null;
    }
    var slotAt = new Slot[rows][columns];
    List<Slot> slots = slots(slotAt, segments);
    for (LineSegment segment : segments) {
      slotAt[index(ys, middleY(segment))][index(xs, middleX(segment))].segments().add(segment);
    }
    List<Slot> filled = slots.stream().filter(slot -> !slot.segments().isEmpty()).toList();
    // Lines that no text starts after are spacing, or the second line of a double border.
    var usedRows = new TreeSet<Integer>();
    var usedColumns = new TreeSet<Integer>();
    for (Slot slot : filled) {
      usedRows.add(slot.row());
      usedColumns.add(slot.column());
    }
    if (usedRows.size() < 2 || usedColumns.size() < 2 || filled.stream().anyMatch(this::isFrame)) {
      return null;
    }
    var table = new ArrayList<List<Cell>>();
    for (int row : usedRows) {
      var cells = new ArrayList<Cell>();
      var contents = new ArrayList<List<LineSegment>>();
      for (int column : usedColumns) {
        Slot slot = slotAt[row][column];
        var down = usedRows.subSet(slot.row(), slot.row() + slot.rows());
        var across = usedColumns.subSet(slot.column(), slot.column() + slot.columns());
        if (down.first() == row && across.first() == column) {
          cells.add(new Cell(ParagraphBuilder.cell(slot.segments()), across.size(), down.size()));
          contents.add(slot.segments());
        }
      }
      boolean plain =
          cells.size() == usedColumns.size() && cells.stream().allMatch(c -> c.rows() == 1);
      table.addAll(plain && !table.isEmpty() ? unruledRows(contents, cells) : List.of(cells));
    }
    int order = segments.stream().mapToInt(LineSegment::order).min().orElseThrow();
    return new PageElement.Grid(new Block.Table(table, place), box(), order);
  }

  /** A cell that holds prose, or columns of its own, is laid out like the rest of the page. */
  private boolean isFrame(Slot slot) {
    List<ElementRow> lines = ElementRow.of(slot.segments());
    boolean wide =
        xs.get(slot.column() + slot.columns()) - xs.get(slot.column()) > 0.7f * box().width();
    return wide
        && (lines.size() > MAX_LINES_IN_FRAME
            || lines.stream().filter(line -> line.items().size() >= 3).count() >= 3);
  }

  /** Many invoices rule their columns only: each line with figures in it then starts a row. */
  private static List<List<Cell>> unruledRows(List<List<LineSegment>> contents, List<Cell> whole) {
    List<ElementRow> lines = ElementRow.of(contents.stream().flatMap(List::stream).toList());
    var starts = new ArrayList<Float>();
    for (ElementRow line : lines) {
      List<LineSegment> segments = line.segments();
      if (segments.size() >= 2 && segments.get(segments.size() - 1).isFigure()) {
        starts.add(starts.isEmpty() ? -Float.MAX_VALUE : line.box().y());
      }
    }
    if (starts.size() < 2) {
      return List.of(whole);
    }
    starts.add(Float.MAX_VALUE);
    var rows = new ArrayList<List<Cell>>();
    for (int i = 0; i + 1 < starts.size(); i++) {
      int row = i;
      rows.add(
          contents.stream()
              .map(cell -> cell.stream().filter(p -> index(starts, middleY(p)) == row).toList())
              .map(cell -> Cell.of(ParagraphBuilder.cell(cell)))
              .toList());
    }
    return rows;
  }

  private List<Slot> slots(Slot[][] slotAt, List<LineSegment> segments) {
    Map<Integer, List<LineSegment>> byRow =
        segments.stream().collect(Collectors.groupingBy(segment -> index(ys, middleY(segment))));
    var slots = new ArrayList<Slot>();
    for (int row = 0; row < slotAt.length; row++) {
      for (int column = 0; column < slotAt[row].length; column++) {
        if (slotAt[row][column] != null) {
          continue;
        }
        int right = column + 1;
        while (right < slotAt[row].length
            && slotAt[row][right] == null
            && !drawn(net.upright(), xs.get(right), ys, row, row + 1)) {
          right++;
        }
        int bottom = row + 1;
        while (bottom < slotAt.length && !drawn(net.level(), ys.get(bottom), xs, column, right)) {
          bottom++;
        }
        List<Integer> ends =
            bottom == row + 1
                ? cellEnds(row, column, right, byRow.getOrDefault(row, List.of()))
                : List.of(right);
        int left = column;
        for (int end : ends) {
          var slot = new Slot(row, left, bottom - row, end - left, new ArrayList<>());
          slots.add(slot);
          for (int covered = row; covered < bottom; covered++) {
            Arrays.fill(slotAt[covered], left, end, slot);
          }
          left = end;
        }
      }
    }
    return slots;
  }

  /**
   * Returns the edges at which the cells in an unruled stretch of a row end. Striped tables leave
   * the upright lines out of the heading and of every other row, whose text still keeps to the
   * columns of the rows nearby.
   */
  private List<Integer> cellEnds(int row, int from, int to, List<LineSegment> inRow) {
    List<LineSegment> inside =
        inRow.stream()
            .filter(segment -> middleX(segment) > xs.get(from) && middleX(segment) < xs.get(to))
            .toList();
    if (to - from < 2 || inside.size() < 2 || ElementRow.of(inside).size() > MAX_LINES_IN_STRIPE) {
      return List.of(to);
    }
    var ends = new ArrayList<Integer>();
    boolean partsText = false;
    for (int edge = from + 1; edge < to; edge++) {
      float x = xs.get(edge);
      long before = inside.stream().filter(segment -> segment.box().right() < x + 1).count();
      long after = inside.stream().filter(segment -> segment.box().x() > x - 1).count();
      if (before + after >= inside.size()
          && drawn(net.upright(), x, ys, Math.max(0, row - 2), Math.min(ys.size() - 1, row + 3))) {
        ends.add(edge);
        partsText |= before > 0 && after > 0;
      }
    }
    ends.add(to);
    return partsText ? ends : List.of(to);
  }

  /** Returns whether a line at that position passes any of the cells between two edges. */
  private static boolean drawn(List<Line> lines, float at, List<Float> edges, int from, int to) {
    for (Line line : lines) {
      for (int i = from; line.at() == at && i < to; i++) {
        if (line.reaches((edges.get(i) + edges.get(i + 1)) / 2)) {
          return true;
        }
      }
    }
    return false;
  }

  private static int index(List<Float> edges, float position) {
    int found = Collections.binarySearch(edges, position);
    int index = found >= 0 ? found : -found - 2;
    return index < edges.size() - 1 ? index : -1;
  }

  private static float middleX(LineSegment segment) {
    return segment.box().x() + segment.box().width() / 2;
  }

  private static float middleY(LineSegment segment) {
    return segment.baseline() - 0.3f * segment.size();
  }
}
