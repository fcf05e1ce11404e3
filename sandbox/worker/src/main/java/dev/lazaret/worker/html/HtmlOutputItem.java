package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import java.util.ArrayList;
import java.util.List;

/** A block or a removal, in reading order. */
sealed interface HtmlOutputItem {
  record Shown(Block block) implements HtmlOutputItem {}

  record Left(Omitted omitted) implements HtmlOutputItem {}

  static List<Block> blocks(List<HtmlOutputItem> entries) {
    List<Block> blocks = new ArrayList<>();
    for (HtmlOutputItem entry : entries) {
      if (entry instanceof Shown shown) {
        blocks.add(shown.block);
      }
    }
    return blocks;
  }
}
