package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import dev.lazaret.worker.layout.Omitted;
import java.util.ArrayList;
import java.util.List;

/** A block or a removal, in reading order. */
sealed interface Entry {
  record Shown(Block block) implements Entry {}

  record Left(Omitted omitted) implements Entry {}

  static List<Block> blocks(List<Entry> entries) {
    List<Block> blocks = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry instanceof Shown shown) {
        blocks.add(shown.block);
      }
    }
    return blocks;
  }
}
