package dev.lazaret.console.evidence;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * As much of a document as one page shows.
 *
 * @param slices the body's blocks; a long one is split over several sections
 * @param notes those that belong here; notes without a place belong to the first section
 */
record DocumentSection(List<Slice> slices, List<FindingNote> notes) {
  /** A block, or a piece of one, with the block's index. */
  record Slice(int index, Block block) {}

  /** What a block, a cell or a note costs a page, in characters, besides its own text. */
  private static final int ELEMENT = 40;

  /**
   * This many characters of a passage are used to find the piece of a split block that it starts
   * in.
   */
  private static final int OPENING = 24;

  /**
   * Splits a document into one or more sections. Every block and every note is in exactly one of
   * them.
   */
  static List<DocumentSection> allOf(List<Block> blocks, List<FindingNote> notes, int size) {
    Map<Integer, List<FindingNote>> byBlock =
        notes.stream()
            .collect(Collectors.groupingBy(note -> Math.min(note.block(), blocks.size())));
    var packer = new Packer(size);
    byBlock.getOrDefault(-1, List.of()).forEach(packer::add);
    for (int index = 0; index < blocks.size(); index++) {
      List<Block> pieces = split(blocks.get(index), size / 2);
      Map<Integer, List<FindingNote>> byPiece =
          byBlock.getOrDefault(index, List.of()).stream()
              .collect(Collectors.groupingBy(note -> pieceOf(note, pieces)));
      for (int piece = 0; piece < pieces.size(); piece++) {
        packer.add(new Slice(index, pieces.get(piece)), byPiece.getOrDefault(piece, List.of()));
      }
    }
    byBlock.getOrDefault(blocks.size(), List.of()).forEach(packer::add);
    return packer.sections;
  }

  private static int pieceOf(FindingNote note, List<Block> pieces) {
    if (pieces.size() == 1 || note.cut() == null) {
      return 0;
    }
    String opening = note.text().substring(0, Math.min(OPENING, note.text().length()));
    return IntStream.range(0, pieces.size())
        .filter(i -> pieces.get(i).text().contains(opening))
        .findFirst()
        .orElse(0);
  }

  private static List<Block> split(Block block, int size) {
    if (weight(block) <= size) {
      return List.of(block);
    }
    List<Block> pieces = new ArrayList<>();
    if (block instanceof Block.Table table) {
      List<List<Cell>> rows = table.rows();
      long weight = 0;
      for (int start = 0, end = 1; end <= rows.size(); end++) {
        weight += weight(rows.get(end - 1));
        if (weight >= size || end == rows.size()) {
          pieces.add(new Block.Table(rows.subList(start, end), table.place()));
          start = end;
          weight = 0;
        }
      }
      return pieces;
    }
    String whole = block.text();
    int count = whole.length() / size + 1;
    for (int i = 0; i < count; i++) {
      pieces.add(((Block.Prose) block).withSpans(List.of(Span.of(share(whole, i, count)))));
    }
    return pieces;
  }

  /** One of several nearly equal shares of a text, parted at line ends where there are any. */
  static String share(String whole, int index, int count) {
    return whole.substring(edge(whole, index, count), edge(whole, index + 1, count));
  }

  private static int edge(String whole, int index, int count) {
    int edge = (int) ((long) whole.length() * index / count);
    if (edge == 0 || edge == whole.length()) {
      return edge;
    }
    int earliest = edge - whole.length() / count / 2;
    int lineEnd = whole.substring(earliest, edge).lastIndexOf('\n');
    if (lineEnd >= 0) {
      return earliest + lineEnd + 1;
    }
    return Character.isLowSurrogate(whole.charAt(edge)) ? edge - 1 : edge;
  }

  private static long weight(Block block) {
    return block instanceof Block.Table table
        ? table.rows().stream().mapToLong(DocumentSection::weight).sum()
        : ELEMENT + block.text().length();
  }

  private static long weight(List<Cell> row) {
    return row.stream().mapToLong(cell -> ELEMENT + cell.text().length()).sum();
  }

  /** Fills one section after another. */
  private static final class Packer {
    private final int size;
    private final List<DocumentSection> sections =
        new ArrayList<>(List.of(new DocumentSection(new ArrayList<>(), new ArrayList<>())));
    private long filled;

    Packer(int size) {
      this.size = size;
    }

    void add(FindingNote note) {
      withRoom(4 * ELEMENT + Math.min(note.text().length(), OriginalPane.LONGEST_REMOVAL))
          .notes
          .add(note);
    }

    /** A cut stays with its block, since it is marked there. */
    void add(Slice slice, List<FindingNote> notes) {
      notes.stream().filter(note -> note.cut() == null).forEach(this::add);
      DocumentSection section = withRoom(weight(slice.block()));
      section.slices.add(slice);
      notes.stream().filter(note -> note.cut() != null).forEach(section.notes::add);
    }

    private DocumentSection withRoom(long weight) {
      if (filled > 0 && filled + weight > size) {
        sections.add(new DocumentSection(new ArrayList<>(), new ArrayList<>()));
        filled = 0;
      }
      filled += weight;
      return sections.get(sections.size() - 1);
    }
  }
}
