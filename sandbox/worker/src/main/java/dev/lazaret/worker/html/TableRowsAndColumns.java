package dev.lazaret.worker.html;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import dev.lazaret.worker.layout.TableLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;

/** Follows the rows and columns of tables: which of them are collapsed, and what columns paint. */
final class TableRowsAndColumns {
  private record Column(boolean collapsed, Colour colour) {}

  private Colour groupColour = Colour.TRANSPARENT;

  private final Map<CssBox, List<Column>> columns = new IdentityHashMap<>();

  private final Map<CssBox, Integer> nextColumn = new IdentityHashMap<>();

  /** Whether an element is in such a row or column. Ask about every element, in order. */
  boolean hides(Element element, Style style, CssBox parent) {
    boolean collapsed = style.is(Property.VISIBILITY, "collapse");
    if (element.nameIs("colgroup")) {
      groupColour = style.colour(Property.BACKGROUND_COLOR);
    }
    if (element.nameIs("col") || (element.nameIs("colgroup") && element.childrenSize() == 0)) {
      List<Column> known = columns.computeIfAbsent(parent, table -> new ArrayList<>());
      known.addAll(
          Collections.nCopies(
              known.size() > TableLayout.MAX_SPAN ? 0 : span(element, "span"),
              new Column(collapsed, style.colour(Property.BACKGROUND_COLOR).over(groupColour))));
      return false;
    } else if (!columns.isEmpty() && style.is(Property.DISPLAY, "table-cell")) {

      int end = nextColumn.merge(parent, span(element, "colspan"), Integer::sum);
      List<Column> known = columnsAround(parent);
      return end <= known.size()
          && known.subList(end - span(element, "colspan"), end).stream()
              .allMatch(Column::collapsed);
    }
    return collapsed
        && (Display.of(style) == Display.ROW || Display.of(style) == Display.ROW_GROUP);
  }

  /** The colour of the last cell's column, unless its row is painted over that. */
  Colour columnColour(CssBox row) {
    int index = nextColumn.getOrDefault(row, 0) - 1;
    List<Column> known = columnsAround(row);
    for (CssBox box = row; box != null && box.display != Display.TABLE; box = box.parent) {
      if (index < 0 || box.style.colour(Property.BACKGROUND_COLOR).alpha() > 0) {
        return Colour.TRANSPARENT;
      }
    }
    return index >= 0 && index < known.size() ? known.get(index).colour() : Colour.TRANSPARENT;
  }

  private List<Column> columnsAround(CssBox row) {
    CssBox table = row;
    while (table.display != Display.TABLE && table.parent != null) {
      table = table.parent;
    }
    return columns.getOrDefault(table, List.of());
  }

  private static int span(Element element, String attribute) {
    String digits = element.attr(attribute).strip();
    return digits.matches("[1-9]\\d{0,2}") ? Integer.parseInt(digits) : 1;
  }
}
