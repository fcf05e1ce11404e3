package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Sizes a table's columns by their content, and places its rows and cells. */
public final class TableLayout {
  /** The most columns that HTML lets a cell span. */
  public static final int MAX_SPAN = 1000;

  private static final int MAX_COLUMNS = 2 * MAX_SPAN;

  private record Slot(CssBox cell, int column, int span, int rows) {}

  private static final class Column {
    double least;
    double most;
    double share;
    boolean stated;
    int takenUntilRow;
  }

  private final List<Column> columns = new ArrayList<>();
  private final Map<CssBox, List<Slot>> rows = new IdentityHashMap<>();
  private final Set<CssBox> captions = new HashSet<>();
  private final CssBox table;
  private final double spacing;
  private double[] edges = {};

  TableLayout(CssBox table) {
    this.table = table;
    spacing = Sizing.or(table.style.length(Property.COLUMN_GAP, 0), 0);
    gather(table);
  }

  /** Sets cells that stand in no table side by side, and returns their height. */
  static double looseRow(List<CssBox> cells, double left, double top, double room) {
    CssBox first = cells.get(0);
    var table = new CssBox(null, first.parent, first.style.anonymousChild(), Display.TABLE);
    table.children.addAll(cells);
    var layout = new TableLayout(table);
    double height = layout.arrange(Math.min(room, layout.widths().most()));
    for (CssBox cell : cells) {
      cell.x += left;
      cell.y += top;
    }
    return height;
  }

  private void gather(CssBox group) {
    List<CssBox> cells = new ArrayList<>();
    for (CssBox item : group.items()) {
      if (item.display == Display.ROW_GROUP || item.display == Display.ROW) {
        gather(item);
      } else if (item.display == Display.CELL
          || (group.display == Display.ROW && !item.tag().matches("t[dh]"))) {
        cells.add(item);
      } else {
        captions.add(item);
      }
    }
    List<Slot> slots = new ArrayList<>();
    int at = 0;
    for (CssBox cell : cells) {
      while (at < Math.min(MAX_COLUMNS, columns.size())
          && columns.get(at).takenUntilRow > rows.size()) {
        at++;
      }
      var slot =
          new Slot(
              cell,
              at,
              at > MAX_COLUMNS ? 1 : Math.max(1, Math.min(MAX_SPAN, cell.number("colspan", 1))),
              Math.max(1, cell.number("rowspan", 1)));
      claim(slot);
      slots.add(slot);
      at += slot.span;
    }
    rows.put(group, slots);
  }

  private void claim(Slot slot) {
    while (columns.size() < slot.column + slot.span) {
      columns.add(new Column());
    }
    Style style = slot.cell.style;
    CssBox.Widths widths = Sizing.widths(slot.cell);
    boolean fixed = table.style.sets(Property.TABLE_LAYOUT) && table.style.sets(Property.WIDTH);
    List<Column> spanned = columns.subList(slot.column, slot.column + slot.span);
    double lackLeast =
        (fixed ? 0 : widths.least()) - spanned.stream().mapToDouble(column -> column.least).sum();
    double lackMost =
        (fixed && !style.sets(Property.WIDTH) ? 1 : widths.most())
            - spanned.stream().mapToDouble(column -> column.most).sum();
    for (Column column : spanned) {
      column.least += Math.max(0, lackLeast) / slot.span;
      column.most = Math.max(column.least, column.most + Math.max(0, lackMost) / slot.span);
      column.takenUntilRow = rows.size() + slot.rows;
      if (slot.span == 1 && style.sets(Property.WIDTH)) {
        column.stated = true;
        column.share =
            style.first(Property.WIDTH).name().equals("%")
                ? style.first(Property.WIDTH).number() / 100
                : column.share;
      }
    }
  }

  CssBox.Widths widths() {
    double gaps = spacing * (columns.size() + 1);
    double least = gaps + columns.stream().mapToDouble(column -> column.least).sum();
    double most = gaps + columns.stream().mapToDouble(column -> column.most).sum();
    for (CssBox caption : captions) {
      least = Math.max(least, Sizing.outerWidths(caption).least());
      most = Math.max(most, Sizing.outerWidths(caption).most());
    }
    return new CssBox.Widths(least, most);
  }

  /** Returns the height of the content. */
  double arrange(double width) {
    double room = width - spacing * (columns.size() + 1);
    double[] sizes = columns.stream().mapToDouble(column -> column.least).toArray();
    grow(sizes, room, true, i -> columns.get(i).share * room - sizes[i]);
    grow(
        sizes,
        room,
        true,
        i ->
            columns.get(i).stated && columns.get(i).share == 0
                ? columns.get(i).most - sizes[i]
                : 0);
    grow(sizes, room, true, i -> columns.get(i).stated ? 0 : columns.get(i).most - sizes[i]);
    grow(sizes, room, false, i -> columns.get(i).stated ? 0 : sizes[i] + 1);
    grow(sizes, room, false, i -> sizes[i]);
    edges = new double[sizes.length + 1];
    edges[0] = spacing;
    for (int i = 0; i < sizes.length; i++) {
      edges[i + 1] = edges[i] + sizes[i] + spacing;
    }
    return spacing + group(table, table.frame().left(), table.frame().top() + spacing, width);
  }

  /** Gives what is left of the room to the columns by their wants, {@code capped} at those. */
  private static void grow(
      double[] sizes, double room, boolean capped, java.util.function.IntToDoubleFunction want) {
    double[] wants =
        IntStream.range(0, sizes.length)
            .mapToDouble(i -> Math.max(0, want.applyAsDouble(i)))
            .toArray();
    double total = Arrays.stream(wants).sum();
    double share = Math.max(0, room - Arrays.stream(sizes).sum()) / total;
    for (int i = 0; i < sizes.length && total > 0; i++) {
      sizes[i] += wants[i] * (capped ? Math.min(1, share) : share);
    }
  }

  private double group(CssBox group, double left, double top, double width) {
    double y = top + cells(group, left, top, width);
    for (CssBox item : group.items()) {
      if (captions.contains(item)) {
        Edges margin = Edges.margin(item.style, width);
        Layout.box(
            item, Sizing.width(item, width - margin.across(), width, true), width, Double.NaN);
        item.x = left + margin.left();
        item.y = y + margin.top();
        y += item.height + margin.down();
      } else if (rows.containsKey(item)) {
        item.x = left;
        item.y = y;
        item.width = width;
        item.height = group(item, 0, 0, width);
        y += item.height;
      }
    }
    return y - top;
  }

  private double cells(CssBox row, double left, double top, double width) {
    List<Slot> slots = rows.getOrDefault(row, List.of());
    double height =
        row.display == Display.ROW ? Sizing.or(row.style.length(Property.HEIGHT, 0), 0) : 0;
    for (Slot slot : slots) {
      CssBox cell = slot.cell;
      Layout.box(
          cell, edges[slot.column + slot.span] - edges[slot.column] - spacing, width, Double.NaN);
      cell.x =
          left
              + (table.style.is(Property.DIRECTION, "rtl")
                  ? width - edges[slot.column] - cell.width
                  : edges[slot.column]);
      cell.y = top;
      // A cell that spans rows makes its first row tall: it must never lie under a later one.
      height = Math.max(height, cell.height);
    }
    for (Slot slot : slots) {
      CssBox cell = slot.cell;
      if (cell.display == Display.CELL) {
        cell.height = height;
        String side = cell.view == null ? cell.style.keyword(Property.VERTICAL_ALIGN) : "";
        cell.lower(
            (height - cell.frame().down() - cell.contentHeight)
                * (side.equals("middle") ? 0.5 : side.equals("bottom") ? 1 : 0));
      }
    }
    return slots.isEmpty() ? 0 : height + spacing;
  }
}
