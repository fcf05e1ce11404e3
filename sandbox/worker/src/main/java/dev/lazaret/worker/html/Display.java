package dev.lazaret.worker.html;

import dev.lazaret.worker.browser.BoxStyle;
import org.jsoup.nodes.Element;

/** How a box arranges what it holds. */
enum Display {
  INLINE,
  /** No box of its own: its children stand in its place. */
  CONTENTS,
  BLOCK,
  /** A flex or grid container. */
  ITEMS,
  TABLE,
  ROW_GROUP,
  ROW,
  CELL,
  LINE_BREAK,
  /** An image or the like. */
  REPLACED,
  /** An element inside a drawing, placed by its coordinates. */
  GRAPHIC;

  static Display of(Element element, BoxStyle style) {
    if (element.nameIs("br")) {
      return LINE_BREAK;
    } else if (style.replaced()
        || element.normalName().matches("img|video|audio|canvas|meter|progress")) {
      return REPLACED;
    } else if (HtmlParsing.isSvg(element) && !element.normalName().matches("svg|foreignobject")) {
      return GRAPHIC;
    }
    return switch (style.display()) {
      case "inline", "ruby", "ruby-text", "math" -> INLINE;
      case "contents" -> CONTENTS;
      case "flex", "inline-flex", "grid", "inline-grid" -> ITEMS;
      case "table", "inline-table" -> TABLE;
      case "table-row-group", "table-header-group", "table-footer-group" -> ROW_GROUP;
      case "table-row" -> ROW;
      case "table-cell" -> CELL;
      default -> BLOCK;
    };
  }
}
