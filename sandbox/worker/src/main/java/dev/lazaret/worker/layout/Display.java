package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;

/** How a box arranges what it holds. */
public enum Display {
  INLINE,
  /** No box of its own: its children stand in its place. */
  CONTENTS,
  BLOCK,
  FLEX,
  GRID,
  TABLE,
  ROW_GROUP,
  ROW,
  CELL,
  LINE_BREAK,
  /** An image, a frame or the like. */
  REPLACED,
  /** An {@code svg} element among HTML. */
  DRAWING,
  /** An element inside a drawing, placed by its coordinates. */
  GRAPHIC;

  public static Display of(Style style) {
    for (Term term : style.get(Property.DISPLAY)) {
      Display inside =
          switch (term.keyword()) {
            case "contents" -> CONTENTS;
            case "flex", "inline-flex", "-webkit-flex", "-webkit-inline-flex" -> FLEX;
            case "grid", "inline-grid" -> GRID;
            case "table", "inline-table" -> TABLE;
            case "table-row-group", "table-header-group", "table-footer-group" -> ROW_GROUP;
            case "table-row" -> ROW;
            case "table-cell" -> CELL;
            case "flow-root", "inline-block", "-webkit-inline-box" -> BLOCK;
            default -> null;
          };
      if (inside != null) {
        return inside;
      }
    }
    return standsInLine(style) ? INLINE : BLOCK;
  }

  /** Whether the author put the box among words, not on lines of its own. */
  public static boolean standsInLine(Style style) {
    String keyword = style.keyword(Property.DISPLAY);
    return keyword.contains("inline")
        || keyword.startsWith("ruby")
        || keyword.equals("contents")
        || keyword.equals("math")
        || style.has(Property.DISPLAY, "inline");
  }

  /** Whether text needs a box of its own inside such a box. */
  public boolean holdsOnlyBoxes() {
    return this == FLEX || this == GRID || this == TABLE || this == ROW_GROUP || this == ROW;
  }
}
