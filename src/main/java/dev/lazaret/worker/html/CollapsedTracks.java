package dev.lazaret.worker.html;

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

/** Follows the rows and columns of tables that {@code visibility: collapse} takes out. */
final class CollapsedTracks {
  /** For each table that has columns, whether each of them is collapsed. */
  private final Map<CssBox, List<Boolean>> columns = new IdentityHashMap<>();

  private final Map<CssBox, Integer> nextColumn = new IdentityHashMap<>();

  /** Whether an element is in such a row or column. Ask about every element, in order. */
  boolean hides(Element element, Style style, CssBox parent) {
    boolean collapsed = style.is(Property.VISIBILITY, "collapse");
    if (element.nameIs("col") || (element.nameIs("colgroup") && element.childrenSize() == 0)) {
      List<Boolean> known = columns.computeIfAbsent(parent, table -> new ArrayList<>());
      known.addAll(
          Collections.nCopies(
              known.size() > TableLayout.MAX_SPAN ? 0 : span(element, "span"), collapsed));
      return false;
    } else if (!columns.isEmpty() && style.is(Property.DISPLAY, "table-cell")) {
      CssBox table = parent;
      while (table.display != Display.TABLE && table.parent != null) {
        table = table.parent;
      }
      int end = nextColumn.merge(parent, span(element, "colspan"), Integer::sum);
      List<Boolean> known = columns.getOrDefault(table, List.of());
      return end <= known.size()
          && !known.subList(end - span(element, "colspan"), end).contains(false);
    }
    return collapsed
        && (Display.of(style) == Display.ROW || Display.of(style) == Display.ROW_GROUP);
  }

  private static int span(Element element, String attribute) {
    String digits = element.attr(attribute).strip();
    return digits.matches("[1-9]\\d{0,2}") ? Integer.parseInt(digits) : 1;
  }
}
