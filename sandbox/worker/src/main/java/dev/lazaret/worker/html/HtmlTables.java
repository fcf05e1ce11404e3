package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells tables of data, which stay tables, from tables that only arrange a page. */
final class HtmlTables {
  /** A cell of data has a few lines at most, unless the table has header cells. */
  private static final int MAX_BLOCKS_IN_CELL = 4;

  private static final int MAX_LETTERS_IN_CELL = 600;

  /** Browsers span no further. */
  private static final int MAX_SPAN = 1000;

  private static final Set<String> TABLE_ROLES = Set.of("table", "grid");

  private record Filled(PageBox box, List<HtmlOutputItem> entries, List<Block> blocks) {}

  private final Function<PageBox, List<HtmlOutputItem>> writer;
  private final List<HtmlOutputItem> result = new ArrayList<>();
  private final List<List<Filled>> rows = new ArrayList<>();

  private HtmlTables(Function<PageBox, List<HtmlOutputItem>> writer) {
    this.writer = writer;
  }

  static boolean isTable(PageBox box) {
    return box.display == Display.TABLE || TABLE_ROLES.contains(box.attribute("role"));
  }

  /** A label and its amount are often two boxes in a flex row. */
  static boolean isRowOfBoxes(PageBox box) {
    return box.style.row() && box.tag().equals("div") && box.attribute("role").matches("|row");
  }

  private static boolean isRow(PageBox box) {
    return box.display == Display.ROW || box.attribute("role").equals("row");
  }

  static List<HtmlOutputItem> read(PageBox table, Function<PageBox, List<HtmlOutputItem>> writer) {
    var tables = new HtmlTables(writer);
    tables.gather(table);
    if (tables.holdsData()) {
      tables.asTable();
    } else {
      tables.rows.forEach(tables::asText);
    }
    return tables.result;
  }

  private void gather(PageBox group) {
    List<Filled> loose = null;
    List<PageBox> footers = new ArrayList<>();
    for (BoxContent child : withTextBoxed(group)) {
      if (child instanceof Omitted omitted) {
        result.add(new HtmlOutputItem.Left(omitted));
      } else if (child instanceof PageBox box && box.tag().equals("tfoot")) {
        footers.add(box);
      } else if (child instanceof PageBox box
          && !isRowOfBoxes(group)
          && (box.display == Display.ROW_GROUP
              || box.attribute("role").equals("rowgroup")
              || isRow(box))) {
        gather(box);
        loose = null;
      } else if (child instanceof PageBox box && box.tag().equals("caption")) {
        result.addAll(writer.apply(holder(group, box)));
      } else if (child instanceof PageBox box) {
        if (loose == null
            || (box.display != Display.CELL && !isRow(group) && !isRowOfBoxes(group))) {
          loose = new ArrayList<>();
          rows.add(loose);
        }
        List<HtmlOutputItem> entries = writer.apply(holder(group, box));
        loose.add(new Filled(box, entries, HtmlOutputItem.blocks(entries)));
      }
    }
    footers.forEach(this::gather);
  }

  /** Text that stands loose among cells is a cell too. */
  private static List<BoxContent> withTextBoxed(PageBox group) {
    List<BoxContent> children = new ArrayList<>();
    PageBox text = null;
    for (BoxContent child : group.children) {
      if (!(child instanceof TextRun run)) {
        children.add(child);
        text = null;
      } else if (text != null) {
        text.add(run);
      } else if (!run.text().isBlank()) {
        text = holder(group, run);
        children.add(text);
      }
    }
    return children;
  }

  /** The writer takes a box's children, and this box's own kind counts too. */
  private static PageBox holder(PageBox parent, BoxContent content) {
    var holder = new PageBox(null, parent, parent.style);
    holder.children.add(content);
    return holder;
  }

  private boolean holdsData() {
    List<Filled> cells = rows.stream().flatMap(List::stream).toList();
    boolean headed =
        cells.stream()
            .anyMatch(
                cell ->
                    cell.box.tag().equals("th") || cell.box.attribute("role").endsWith("header"));
    long wideRows = rows.stream().filter(row -> filled(row).size() > 1).count();
    return rows.size() > 1
        && wideRows >= (headed ? 1 : 2)
        && cells.stream().allMatch(cell -> fitsCell(cell.blocks, headed));
  }

  private static boolean fitsCell(List<Block> blocks, boolean headed) {
    return blocks.stream()
            .noneMatch(
                block ->
                    block instanceof Block.Table
                        || block instanceof Block.Aside
                        || (block instanceof Block.Code && block.text().contains("\n")))
        && (headed
            ? blocks.size() <= 1 || blocks.stream().noneMatch(Block.Heading.class::isInstance)
            : blocks.size() <= MAX_BLOCKS_IN_CELL
                && blocks.stream().mapToInt(block -> block.text().length()).sum()
                    <= MAX_LETTERS_IN_CELL);
  }

  private static List<Filled> filled(List<Filled> row) {
    return row.stream().filter(cell -> !cell.blocks.isEmpty()).toList();
  }

  private void asTable() {
    rows.forEach(this::removals);
    List<List<Cell>> cells = new ArrayList<>();
    boolean spansRows =
        rows.stream().flatMap(List::stream).anyMatch(cell -> cell.box.number("rowspan", 1) != 1);
    for (List<Filled> row : rows) {
      if (spansRows || !filled(row).isEmpty()) {
        cells.add(row.stream().map(cell -> cell(cell, rows.size() - cells.size())).toList());
      }
    }
    result.add(new HtmlOutputItem.Shown(new Block.Table(cells, Place.NOWHERE, headed())));
  }

  /** A row's last cell tells, since a header cell at its start only labels that row. */
  private @Nullable Boolean headed() {
    List<PageBox> ends =
        rows.stream()
            .map(HtmlTables::filled)
            .filter(row -> !row.isEmpty())
            .limit(2)
            .map(row -> row.get(row.size() - 1).box)
            .toList();
    PageBox top = ends.get(0);
    if (top.tag().equals("th")
        || top.attribute("role").equals("columnheader")
        || (top.parent != null
            && top.parent.parent != null
            && top.parent.parent.tag().equals("thead"))) {
      return true;
    }
    return emphasis(top).equals(emphasis(ends.get(ends.size() - 1))) ? Boolean.FALSE : null;
  }

  /** Returns what could set the cell's row apart from the next. */
  private static List<Object> emphasis(PageBox cell) {
    PageBox row = cell.parent == null ? cell : cell.parent;
    return List.of(
        isBold(cell),
        cell.attribute("style"),
        cell.attribute("bgcolor"),
        row.attribute("style"),
        row.attribute("bgcolor"));
  }

  private static boolean isBold(PageBox box) {
    return box.style.bold()
        || box.tag().matches("b|strong")
        || box.items().stream().anyMatch(HtmlTables::isBold);
  }

  private static Cell cell(Filled cell, int rowsLeft) {
    int down = cell.box.number("rowspan", 1);
    return new Cell(
        joined(cell.blocks, "\n"),
        Math.max(1, Math.min(MAX_SPAN, cell.box.number("colspan", 1))),
        down == 0 ? rowsLeft : Math.max(1, Math.min(rowsLeft, down)));
  }

  /** Short cells side by side, such as a label and its amount, stay on one line. */
  private void asText(List<Filled> row) {
    List<Block> blocks = row.stream().flatMap(cell -> cell.blocks.stream()).toList();
    boolean oneLine =
        blocks.size() > 1
            && blocks.size() == filled(row).size()
            && blocks.stream()
                .allMatch(
                    block ->
                        block instanceof Block.Paragraph
                            && !block.text().contains("\n")
                            && block.text().length() <= MAX_LETTERS_IN_CELL);
    if (oneLine) {
      removals(row);
      result.add(new HtmlOutputItem.Shown(new Block.Paragraph(joined(blocks, " "), Place.NOWHERE)));
    } else {
      row.forEach(cell -> result.addAll(cell.entries));
    }
  }

  private void removals(List<Filled> row) {
    row.forEach(
        cell ->
            cell.entries.stream()
                .filter(HtmlOutputItem.Left.class::isInstance)
                .forEach(result::add));
  }

  private static List<Span> joined(List<Block> blocks, String separator) {
    List<Span> spans = new ArrayList<>();
    for (Block block : blocks) {
      if (!spans.isEmpty()) {
        spans.add(Span.of(separator));
      }
      spans.addAll(((Block.Prose) block).spans());
    }
    return spans;
  }
}
