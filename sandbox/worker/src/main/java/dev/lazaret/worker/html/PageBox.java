package dev.lazaret.worker.html;

import dev.lazaret.worker.browser.BoxStyle;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** An element that is rendered, with the text and the boxes in it. */
final class PageBox implements BoxContent {
  /** Null for a box that only wraps others. */
  final @Nullable Element element;

  final @Nullable PageBox parent;
  final BoxStyle style;
  final Display display;

  /** Whether a line is drawn through its text, by its own style or by that of a box around it. */
  final boolean struck;

  final List<BoxContent> children = new ArrayList<>(2);

  /** Set on a section that a click opened. */
  boolean unfolded;

  PageBox(@Nullable Element element, @Nullable PageBox parent, BoxStyle style) {
    this.element = element;
    this.parent = parent;
    this.style = style;
    display = element == null ? Display.BLOCK : Display.of(element, style);
    // CSS does not carry the line into a box that is laid out by itself.
    boolean apart =
        element != null
            && (style.floats() || style.outOfFlow() || style.display().startsWith("inline-"));
    struck = style.struck() || (parent != null && parent.struck && !apart);
  }

  static PageBox wrapper(@Nullable PageBox parent) {
    return new PageBox(null, parent, BoxStyle.plain("block", "collapse", false));
  }

  void add(BoxContent content) {
    children.add(content);
  }

  String tag() {
    return element == null ? "" : element.normalName();
  }

  String attribute(String name) {
    return element == null ? "" : element.attr(name);
  }

  /** A small whole number in an attribute, such as {@code colspan}. */
  int number(String name, int otherwise) {
    String digits = attribute(name).strip();
    return !digits.isEmpty() && digits.matches("-?\\d{1,8}") ? Integer.parseInt(digits) : otherwise;
  }

  List<PageBox> items() {
    return children.stream().filter(PageBox.class::isInstance).map(PageBox.class::cast).toList();
  }

  boolean isInline() {
    return display == Display.INLINE || display == Display.CONTENTS;
  }

  /** Whether a flex or grid container places this box. */
  boolean isItem() {
    PageBox around = parent;
    while (around != null && around.display == Display.CONTENTS) {
      around = around.parent;
    }
    return around != null && around.display == Display.ITEMS && display != Display.CONTENTS;
  }

  /**
   * Whether the author put the box among words. A browser computes every item and every floated box
   * to be a block, so for those the element's own kind decides.
   */
  boolean standsInLine() {
    String kind = style.display();
    boolean madeBlock = isItem() || style.floats() || style.outOfFlow();
    return isInline()
        || kind.contains("inline")
        || kind.endsWith("math")
        || (madeBlock && kind.equals("block") && element != null && !element.isBlock());
  }
}
