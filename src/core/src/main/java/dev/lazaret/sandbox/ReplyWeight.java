package dev.lazaret.sandbox;

import dev.lazaret.load.MemoryBudget;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.PackedRow;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.WireFault;
import java.util.List;

/**
 * Estimates the heap that a reply needs, and reserves it as the reply arrives. The estimate covers
 * what the host keeps and the copies that later steps make. This class never waits for memory,
 * because its caller holds a sandbox.
 */
final class ReplyWeight {
  /** Thrown when the memory is not available at this moment. */
  static final class Shortage extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final long wanted;

    Shortage(long wanted) {
      super(null, null, false, false);
      this.wanted = wanted;
    }
  }

  /**
   * {@code sandbox.reply_megabytes} counts a reply once, while the estimate counts this many
   * copies.
   */
  static final int WORKING_COPIES = 3;

  // These sizes assume compressed pointers, and include the object's entries in the steps' indexes.
  private static final int BLOCK_BYTES = 200;
  private static final int ROW_BYTES = 200;
  private static final int SPAN_BYTES = 110;
  private static final int CELL_BYTES = 60;

  /** The search for injections makes a string of each cell for as long as it runs. */
  private static final int PACKED_CELL_BYTES = 72;

  /** Every part costs this much, so that an endless run of empty parts reaches the limit too. */
  private static final int PART_BYTES = 1024;

  /** A part is held as characters and as a tree while it is checked. */
  private static final int PARSING_COPIES = 6;

  /** Escaping and searching one block copy it several times, at two bytes a character. */
  private static final int BLOCK_COPIES = 8;

  private final MemoryBudget.Share share;
  private final long before;
  private final long limit;
  private long kept;
  private long characters;
  private long blockStart;
  private long longestBlock;

  /** One character beyond Latin-1 doubles the size of the string that holds the whole text. */
  private boolean wide;

  /** The share held {@code before} bytes without this reply, which may add {@code limit}. */
  ReplyWeight(MemoryBudget.Share share, long before, long limit) {
    this.share = share;
    this.before = before;
    this.limit = limit;
  }

  long total() {
    return kept + characters * (wide ? 2 : 1) + longestBlock * BLOCK_COPIES;
  }

  void expectPart(int length) throws WireFault {
    add(PART_BYTES);
    cover((long) length * PARSING_COPIES);
  }

  void add(long bytes) throws WireFault {
    kept += bytes;
    if (total() > limit) {
      throw new WireFault(Failure.REPLY_TOO_LARGE, "the reply is over its memory budget");
    }
    cover(0);
  }

  /** Adds a block, or a slice that continues the last one. */
  void add(Block block, boolean continues) throws WireFault {
    blockStart = continues ? blockStart : characters;
    long bytes = BLOCK_BYTES;
    if (block instanceof Block.Table table) {
      for (List<Cell> row : table.rows()) {
        blockStart = characters;
        bytes += ROW_BYTES + row(row);
        longestBlock = Math.max(longestBlock, characters - blockStart);
      }
    } else {
      // Markdown is written in pieces and then joined, while plain text is only joined.
      bytes += spans(((Block.Prose) block).spans(), block instanceof Block.Verbatim ? 1 : 2);
      longestBlock = Math.max(longestBlock, characters - blockStart);
    }
    add(bytes);
  }

  private long row(List<Cell> row) {
    return row instanceof PackedRow packed
        ? (long) row.size() * PACKED_CELL_BYTES + 2 * text(packed.text())
        : row.stream().mapToLong(cell -> CELL_BYTES + spans(cell.spans(), 2)).sum();
  }

  private long spans(List<Span> spans, int copies) {
    long bytes = 0;
    for (Span span : spans) {
      bytes += SPAN_BYTES + copies * text(span.text());
      bytes += span.link() == null ? 0 : SPAN_BYTES + 3L * span.link().length();
    }
    return bytes;
  }

  private long text(String text) {
    characters += text.length();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff) {
        wide = true;
        return 2L * text.length();
      }
    }
    return text.length();
  }

  private void cover(long passing) {
    long wanted = before + total() + passing;
    if (!share.tryGrowTo(wanted)) {
      throw new Shortage(wanted);
    }
  }
}
