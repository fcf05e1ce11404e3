package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TextExtent;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.apache.poi.util.LittleEndian;
import org.jspecify.annotations.Nullable;

/** A table of a Word 97 file. Each row ends with a paragraph that defines its cells. */
final class DocTable {
  private static final int CELL_SIZE = 20;
  private static final int SHADINGS_A_LIST = 22;
  private static final List<Sprm> SHADINGS =
      List.of(Sprm.CELL_SHADING, Sprm.CELL_SHADING_2, Sprm.CELL_SHADING_3);

  /** Edges this close, in twentieths of a point, are one line of the grid. */
  private static final int SNAP = 40;

  private record Row(List<List<OfficeContent>> cells, Sprms sprms) {
    int defined() {
      byte[] definition = sprms.bytes(Sprm.CELLS);
      return definition.length < 3
          ? 0
          : Math.min(definition[0] & 0xff, (definition.length - 3) / 2);
    }

    int edge(int index) {
      return defined() == 0
          ? 0
          : LittleEndian.getShort(sprms.bytes(Sprm.CELLS), 1 + 2 * Math.min(index, defined()));
    }

    /** Returns the exact height, which is stored negated, or at most 0 if the row can grow. */
    double height() {
      return -sprms.points(Sprm.ROW_HEIGHT, 0);
    }

    List<OfficeContent> content(int index) {
      // These bits turn the text, or merge the cell with the next row's.
      boolean plain = (flags(index) & 0x7c) == 0;
      return height() > 0 && plain
          ? TextExtent.within(height(), cells.get(index))
          : cells.get(index);
    }

    int flags(int index) {
      int at = 3 + 2 * defined() + CELL_SIZE * index;
      return index < 0 || at + 2 > sprms.bytes(Sprm.CELLS).length
          ? 0
          : LittleEndian.getUShort(sprms.bytes(Sprm.CELLS), at);
    }
  }

  private final DocStory story;
  private final int depth;

  DocTable(DocStory story, int depth) {
    this.story = story;
    this.depth = depth;
  }

  List<OfficeContent> read(List<DocStory.Item> items) {
    var rows = new ArrayList<Row>();
    var cells = new ArrayList<List<OfficeContent>>();
    int first = 0;
    for (int i = 0; i < items.size(); i++) {
      DocStory.Item item = items.get(i);
      boolean last = i == items.size() - 1;
      if (item.depth() == depth && item.endsRow()) {
        rows.add(new Row(List.copyOf(cells), item.sprms()));
        cells.clear();
        first = i + 1;
      } else if (last || (item.depth() == depth && item.endsCell())) {
        cells.add(story.blocks(items.subList(first, i + 1), depth));
        first = i + 1;
      }
    }
    if (!cells.isEmpty()) {
      rows.add(new Row(cells, Sprms.NONE));
    }
    return List.of(table(rows));
  }

  private OfficeContent table(List<Row> rows) {
    var edges = new TreeSet<Integer>();
    for (Row row : rows) {
      for (int i = 0; i <= row.defined(); i++) {
        if (edges.size() < MergedCellGrid.MAX_SPAN
            && edges.subSet(row.edge(i) - SNAP, row.edge(i) + SNAP).isEmpty()) {
          edges.add(row.edge(i));
        }
      }
    }
    var grid = new MergedCellGrid();
    for (Row row : rows) {
      grid.startRow();
      int mergeStart = 0;
      for (int i = 0; i < row.cells().size(); i++) {
        int across = row.flags(i) & 3;
        // Editors disagree on which value starts a merge, but the first cell's always does.
        boolean continues = across != 0 && mergeStart != 0 && across != mergeStart;
        mergeStart = continues ? mergeStart : across;
        int left = Math.min(row.edge(i), row.edge(i + 1));
        grid.add(
            new OfficeContent.Group(row.content(i), shading(row.sprms(), i), hiding(row, i)),
            edges
                .subSet(
                    left + SNAP,
                    row.edge(i + 1) < left + SNAP ? left + SNAP : row.edge(i + 1) + SNAP)
                .size(),
            (row.flags(i) >> 5 & 3) == 1,
            continues);
      }
    }
    return grid.table(false);
  }

  private static OfficeFill shading(Sprms row, int cell) {
    Sprm list = SHADINGS.get(Math.min(SHADINGS.size() - 1, cell / SHADINGS_A_LIST));
    OfficeFill own =
        row.has(list)
            ? DocColours.shading(row.bytes(list), cell % SHADINGS_A_LIST)
            : DocColours.shading80(row.bytes(Sprm.CELL_SHADING_80), cell);
    return own.over(DocColours.shading(row.bytes(Sprm.TABLE_SHADING), 0));
  }

  private @Nullable HiddenReason hiding(Row row, int cell) {
    double height = row.height();
    if (height > 0 && !Legibility.largeEnough(height) && (row.flags(cell) >> 5 & 3) == 0) {
      return new HiddenReason(RemovalRule.HIDDEN_ROW, "a row of " + height + " pt");
    }
    double width = (row.edge(cell + 1) - row.edge(cell)) * Units.TWIP;
    if (cell < row.defined()
        && !Legibility.largeEnough(width)
        && (row.flags(cell) & 3) == 0
        && !row.sprms().isOn(Sprm.AUTOFIT)) {
      return new HiddenReason(RemovalRule.HIDDEN_COLUMN, "a cell of " + width + " pt");
    }
    PageSetup page = story.document.page;
    double x = row.edge(cell) * Units.TWIP + row.sprms().points(Sprm.TABLE_X, 0);
    return page.outside(
        Units.box(
            x, row.sprms().points(Sprm.TABLE_Y, 0), page.left() + Math.max(0, width), page.top()),
        false);
  }
}
