package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Turns the positioned letters of a document's pages into blocks in reading order. */
public final class PageLayoutAnalysis {
  /** Columns within columns go no deeper in any real page. */
  private static final int MAX_DEPTH = 12;

  /** The search for columns is quadratic in rows, and no printed page has more than this. */
  private static final int MAX_ROWS = 600;

  /** This counts the text in each font size, in half points, on the pages so far. */
  private final Map<Integer, Integer> sizes = new HashMap<>();

  /**
   * A page's lines and ruled tables.
   *
   * @param directions those of each direction of text, with the main direction first
   * @param angle the main direction
   * @param dividers what may part the rows of a table in the main direction
   * @param bodySize the most frequent font size up to this page
   */
  private record Page(
      List<List<PageElement>> directions,
      int angle,
      List<Rulings.Line> dividers,
      float bodySize,
      Place place) {
    Page withoutDividers() {
      return new Page(directions, angle, List.of(), bodySize, place);
    }
  }

  private final List<Page> pages = new ArrayList<>();
  private final List<RunningLines.Margins> margins = new ArrayList<>();

  /** Lays out a page that stands alone. The parameters are those of {@link #add}. */
  public List<Block> page(List<Letter> letters, List<Box> strokes, Place place) {
    Page page = gather(letters, strokes, List.of(), place);
    var blocks = new ArrayList<Block>();
    page.directions().forEach(items -> arrange(items, 0, page, blocks));
    return Hyphenation.resolve(blocks);
  }

  /**
   * Adds the next page of a document.
   *
   * @param letters in the order of drawing
   * @param strokes the page's level and upright lines
   * @param shades its tinted rectangles
   */
  public void add(
      List<Letter> letters, List<Box> strokes, List<Box> shades, Box bounds, Place place) {
    Page page = gather(letters, strokes, shades, place);
    if (!page.directions().isEmpty()) {
      int number = Objects.requireNonNull(place.page());
      margins.add(
          RunningLines.Margins.of(
              page.directions().get(0), RotatedCoordinates.fromPage(bounds, page.angle()), number));
      pages.add(page);
    }
  }

  /**
   * Returns the blocks of all added pages, in which a running header or footer comes once.
   *
   * @param lost is told of a page that cannot be laid out
   */
  public List<Block> blocks(BiConsumer<Place, RuntimeException> lost) {
    var blocks = new ArrayList<Block>();
    var waiting = new ArrayList<Block>();
    for (int i = 0; i < pages.size(); i++) {
      try {
        addBlocks(i, blocks, waiting);
      } catch (RuntimeException e) {
        lost.accept(pages.get(i).place(), e);
      }
    }
    blocks.addAll(waiting);
    return Hyphenation.resolve(blocks);
  }

  /**
   * Adds a page's blocks. A header or footer makes way for a sentence that runs from one page to
   * the next.
   *
   * @param waiting the headers and footers of pages that such a sentence has run right through
   */
  private void addBlocks(int index, List<Block> blocks, List<Block> waiting) {
    Page page = pages.get(index);
    RunningLines lines = RunningLines.of(page.directions().get(0), margins, index);
    List<Block> body = arranged(lines.body(), page);
    List<Block> header = arranged(lines.header(), page);
    List<Block> footer = arranged(lines.footer(), page);
    footer.replaceAll(
        block ->
            block instanceof Block.Heading large
                ? new Block.Paragraph(large.spans(), large.place())
                : block);
    boolean continued =
        endsInSentence(blocks) && !body.isEmpty() && body.get(0) instanceof Block.Paragraph;
    boolean continues = endsInSentence(body) && index + 1 < pages.size();
    if (continued && continues && body.size() == 1) {
      waiting.addAll(header);
      waiting.addAll(footer);
    } else {
      body.addAll(body.size() - (continues ? 1 : 0), footer);
      header.addAll(0, waiting);
      body.addAll(continued ? 1 : 0, header);
      waiting.clear();
    }
    int start = blocks.size();
    blocks.addAll(body);
    ParagraphBuilder.finishWord(blocks, start);
    page.directions().stream()
        .skip(1)
        .forEach(items -> blocks.addAll(arranged(items, page.withoutDividers())));
  }

  private static boolean endsInSentence(List<Block> blocks) {
    if (blocks.isEmpty()) {
      return false;
    }
    Block last = blocks.get(blocks.size() - 1);
    String text = last.text().strip();
    return (last instanceof Block.Paragraph || last instanceof Block.ListItem)
        && !text.isEmpty()
        && ".!?。".indexOf(text.charAt(text.length() - 1)) < 0;
  }

  private Page gather(List<Letter> letters, List<Box> strokes, List<Box> shades, Place place) {
    var byAngle = new TreeMap<Integer, List<Letter>>();
    for (Letter letter : VerticalWriting.turn(letters)) {
      byAngle.computeIfAbsent(letter.angle(), angle -> new ArrayList<>()).add(letter);
      sizes.merge(Math.round(2 * letter.size()), letter.text().length(), Integer::sum);
    }
    var directions = new ArrayList<>(byAngle.values());
    directions.sort(Comparator.comparingInt(direction -> -direction.size()));
    var items = new ArrayList<List<PageElement>>();
    for (List<Letter> direction : directions) {
      var rulings = new Rulings(strokes, direction.get(0).angle());
      items.add(RuledTables.gather(LineSegmenter.of(direction, rulings), rulings, place));
    }
    int halfPoints =
        sizes.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(0);
    int angle = directions.isEmpty() ? 0 : directions.get(0).get(0).angle();
    return new Page(items, angle, Rulings.dividers(strokes, shades, angle), halfPoints / 2f, place);
  }

  private List<Block> arranged(List<PageElement> items, Page page) {
    var blocks = new ArrayList<Block>();
    arrange(items, 0, page, blocks);
    return blocks;
  }

  private void arrange(List<PageElement> items, int depth, Page page, List<Block> blocks) {
    List<ElementRow> rows = ElementRow.of(items);
    boolean search = depth < MAX_DEPTH && rows.size() <= MAX_ROWS;
    var lines = new ArrayList<ElementRow>();
    int index = 0;
    while (index < rows.size()) {
      TextColumns columns = search ? TextColumns.at(rows, index) : null;
      AlignedTable aligned =
          search && columns == null
              ? AlignedTable.at(rows, index, page.dividers(), page.place())
              : null;
      if (columns != null) {
        flush(lines, page, blocks);
        arrange(columns.first(), depth + 1, page, blocks);
        int second = blocks.size();
        arrange(columns.second(), depth + 1, page, blocks);
        ParagraphBuilder.rejoin(blocks, second);
        index = columns.end();
      } else if (aligned != null) {
        flush(lines, page, blocks);
        blocks.add(aligned.table());
        index = aligned.end();
      } else if (rows.get(index).items().get(0) instanceof PageElement.Grid grid) {
        flush(lines, page, blocks);
        blocks.add(grid.table());
        index++;
      } else {
        lines.add(rows.get(index++));
      }
    }
    flush(lines, page, blocks);
  }

  private void flush(List<ElementRow> lines, Page page, List<Block> blocks) {
    blocks.addAll(ParagraphBuilder.blocks(lines, page.bodySize(), page.place()));
    lines.clear();
  }
}
