package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns the positioned letters of a document's pages into blocks in reading order. */
public final class PageLayoutAnalysis {
  /** Columns within columns go no deeper in any real page. */
  private static final int MAX_DEPTH = 12;

  /** The search for columns is quadratic in rows, and no printed page has more than this. */
  private static final int MAX_ROWS = 600;

  /** This counts the text in each font size, in half points, on the pages so far. */
  private final Map<Integer, Integer> sizes = new HashMap<>();

  /**
   * Lays out the next page. Text in the page's main direction comes first.
   *
   * @param letters in the order of drawing
   * @param strokes the page's level and upright lines
   */
  public List<Block> page(List<Letter> letters, List<Box> strokes, Place place) {
    var byAngle = new TreeMap<Integer, List<Letter>>();
    for (Letter letter : letters) {
      byAngle.computeIfAbsent(letter.angle(), angle -> new ArrayList<>()).add(letter);
      sizes.merge(Math.round(2 * letter.size()), letter.text().length(), Integer::sum);
    }
    var directions = new ArrayList<>(byAngle.values());
    directions.sort(Comparator.comparingInt(direction -> -direction.size()));
    var blocks = new ArrayList<Block>();
    for (List<Letter> direction : directions) {
      var rulings = new Rulings(strokes, direction.get(0).angle());
      arrange(
          RuledTables.gather(LineSegmenter.of(direction, rulings), rulings, place),
          0,
          place,
          blocks);
    }
    return blocks;
  }

  private void arrange(List<PageElement> items, int depth, Place place, List<Block> blocks) {
    List<ElementRow> rows = ElementRow.of(items);
    boolean search = depth < MAX_DEPTH && rows.size() <= MAX_ROWS;
    var lines = new ArrayList<ElementRow>();
    int index = 0;
    while (index < rows.size()) {
      TextColumns columns = search ? TextColumns.at(rows, index) : null;
      AlignedTable aligned = search && columns == null ? AlignedTable.at(rows, index, place) : null;
      if (columns != null) {
        flush(lines, place, blocks);
        arrange(columns.first(), depth + 1, place, blocks);
        int second = blocks.size();
        arrange(columns.second(), depth + 1, place, blocks);
        ParagraphBuilder.rejoin(blocks, second);
        index = columns.end();
      } else if (aligned != null) {
        flush(lines, place, blocks);
        blocks.add(aligned.table());
        index = aligned.end();
      } else if (rows.get(index).items().get(0) instanceof PageElement.Grid grid) {
        flush(lines, place, blocks);
        blocks.add(grid.table());
        index++;
      } else {
        lines.add(rows.get(index++));
      }
    }
    flush(lines, place, blocks);
  }

  private void flush(List<ElementRow> lines, Place place, List<Block> blocks) {
    float bodySize = Collections.max(sizes.entrySet(), Map.Entry.comparingByValue()).getKey() / 2f;
    blocks.addAll(ParagraphBuilder.blocks(lines, bodySize, place));
    lines.clear();
  }
}
