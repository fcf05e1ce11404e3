package dev.lazaret.worker.rtf;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.rtf.RtfNode.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;

/** Gathers a table's rows. RTF states a row's cells apart from their text, before or after it. */
final class TableBuilder {
  private record CellFormat(Shading shading, boolean merged, int rightEdge) {}

  private record Row(List<List<RtfParagraph>> cells, List<Integer> rightEdges) {}

  private final List<Row> rows = new ArrayList<>();
  private final List<CellFormat> formats = new ArrayList<>();
  private List<List<RtfParagraph>> cells = new ArrayList<>();
  private List<RtfParagraph> cell = new ArrayList<>();
  private Shading shading = Shading.NONE;
  private boolean merged;
  private int rowHeight;
  private boolean repeatsFirstRow;

  void define(Word word) {
    switch (word.name()) {
      case "trowd" -> {
        formats.clear();
        rowHeight = 0;
      }
      case "trhdr" -> repeatsFirstRow = true;
      case "trrh" -> rowHeight = word.value();
      case "clmrg", "clvmrg" -> merged = true;
      case "clcbpat", "clcfpat", "clshdng" ->
          shading = shading.with(word.name().substring(2), word.value());
      case "cellx" -> {
        formats.add(new CellFormat(shading, merged, word.value()));
        shading = Shading.NONE;
        merged = false;
      }
      default -> {}
    }
  }

  void add(RtfParagraph paragraph) {
    cell.add(paragraph);
  }

  void endCell() {
    cells.add(cell);
    cell = new ArrayList<>();
  }

  void endRow() {
    if (cell.stream().anyMatch(paragraph -> !paragraph.isEmpty())) {
      endCell();
    }
    for (int i = 0; i < Math.min(cells.size(), formats.size()); i++) {
      for (RtfParagraph paragraph : cells.get(i)) {
        paragraph.cells.add(0, formats.get(i).shading());
        if (formats.get(i).merged()) {
          paragraph.hiddenWithCell = RemovalRule.COVERED;
        } else if (RtfFormatting.isSliver(rowHeight)) {
          paragraph.hiddenWithCell = RemovalRule.HIDDEN_ROW;
        }
      }
    }
    if (!cells.isEmpty()) {
      rows.add(
          new Row(cells, formats.stream().limit(cells.size()).map(CellFormat::rightEdge).toList()));
    }
    cells = new ArrayList<>();
    cell.clear();
  }

  boolean isEmpty() {
    return rows.isEmpty() && cells.isEmpty() && cell.isEmpty();
  }

  boolean isInRow() {
    return !cells.isEmpty();
  }

  /** Empties a nested table, whose text becomes that of the cell around it. */
  List<RtfParagraph> takeParagraphs() {
    endRow();
    var all = rows.stream().flatMap(row -> row.cells().stream()).flatMap(List::stream).toList();
    rows.clear();
    return all;
  }

  /** Empties the table into a block, without the rows that show nothing. */
  Block.Table take(Function<RtfParagraph, List<Span>> visible) {
    endRow();
    var edges = new TreeSet<Integer>();
    rows.forEach(row -> edges.addAll(row.rightEdges()));
    // A wide cell spans columns only where the rows share their edges.
    boolean onGrid = rows.stream().anyMatch(row -> row.rightEdges().size() == edges.size());
    List<List<Cell>> table = new ArrayList<>();
    for (Row row : rows) {
      List<Cell> line = new ArrayList<>();
      int left = Integer.MIN_VALUE;
      for (List<RtfParagraph> paragraphs : row.cells()) {
        int columns = 1;
        if (onGrid && line.size() < row.rightEdges().size()) {
          int right = Math.max(left, row.rightEdges().get(line.size()));
          columns = Math.max(1, edges.subSet(left, false, right, true).size());
          left = right;
        }
        line.add(new Cell(spans(paragraphs, visible), columns, 1));
      }
      if (line.stream().anyMatch(each -> !each.spans().isEmpty())) {
        table.add(line);
      }
    }
    // A first row that is formatted unlike the second may be a header.
    long looks =
        rows.stream()
            .limit(2)
            .map(row -> row.cells().get(0).stream().limit(1).map(RtfParagraph::look).toList())
            .distinct()
            .count();
    Boolean headed = repeatsFirstRow ? Boolean.TRUE : looks > 1 ? null : Boolean.FALSE;
    repeatsFirstRow = false;
    rows.clear();
    return new Block.Table(table, Place.NOWHERE, headed);
  }

  private static List<Span> spans(
      List<RtfParagraph> paragraphs, Function<RtfParagraph, List<Span>> visible) {
    List<Span> spans = new ArrayList<>();
    for (RtfParagraph paragraph : paragraphs) {
      List<Span> line = visible.apply(paragraph);
      if (!Span.join(line).isBlank()) {
        if (!spans.isEmpty()) {
          spans.add(Span.of("\n"));
        }
        spans.addAll(line);
      }
    }
    return spans;
  }
}
