package dev.lazaret.text;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Span;
import java.util.List;
import java.util.stream.Stream;

/** Lists a block's runs of spans: one for each cell of a table, or else the block's own. */
public final class SpanRuns {
  private SpanRuns() {}

  public static Stream<List<Span>> of(Block block) {
    return block instanceof Block.Table table
        ? table.rows().stream().flatMap(List::stream).map(Cell::spans)
        : Stream.of(((Block.Prose) block).spans());
  }
}
