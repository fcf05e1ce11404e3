package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;

/** Something that takes room on a page and has a place in its reading order. */
sealed interface PageElement permits LineSegment, PageElement.Grid {
  Box box();

  /** Its position in the order of drawing. */
  int order();

  /** A table that has been recognised already. */
  record Grid(Block.Table table, Box box, int order) implements PageElement {}
}
